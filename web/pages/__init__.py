"""The pages, a module each. They are whole without JavaScript, which only adds to them."""
