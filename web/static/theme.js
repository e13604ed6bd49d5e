// Runs before the page is drawn, so that a chosen theme never flashes.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector("button.theme");
    button.hidden = false;
    button.ariaPressed = isDark();
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      button.ariaPressed = isDark();
      // Choosing what the system has goes back to following it.
      if (isDark() === system.matches) delete localStorage.theme;
      else localStorage.theme = root.dataset.theme;
    });
  });
}
