"""The real MediaWiki on SQLite. It needs Debian's mediawiki, php-cli and php-sqlite3."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import urllib3

from tests.servers import free_port, wait_for_port
from tests.wikis import write_dump

_PROGRAM = Path(os.environ.get("CONCEPTARY_TEST_MEDIAWIKI", "/usr/share/mediawiki"))
# The hook stands in for the extensions Disambiguator and Wikibase: <!--item Q1--> names a page's item.
# It also stands in for Wikipedia's templates, which show the links in their arguments.
_SETTINGS = r"""
$wgSQLiteDataDir = __DIR__;
$wgServer = 'http://127.0.0.1:' . getenv('WIKI_PORT');
$wgCacheDirectory = getenv('WIKI_MESSAGES');
$wgLocalisationCacheConf = ['class' => LocalisationCache::class, 'store' => 'array', 'storeClass' => false,
    'storeDirectory' => false, 'storeServer' => [], 'forceRecache' => false, 'manualRecache' => false];
$wgObjectCaches[CACHE_DB] = ['class' => EmptyBagOStuff::class];
$wgJobTypeConf['default']['server']['dbDirectory'] = __DIR__;
$wgParserCacheType = CACHE_NONE;
$wgDisableSearchUpdate = true;
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgJobRunRate = 0;
$wgRateLimits = [];
foreach (['move', 'delete', 'suppressredirect'] as $right) $wgGroupPermissions['*'][$right] = true;
$wgHooks['ContentAlterParserOutput'][] = function ($content, $title, $output) {
    $text = $content->serialize();
    if (preg_match('/\{\{\s*(disambig|disambiguation|dab)\s*[|}]|__DISAMBIG__/i', $text)) {
        $output->setPageProperty('disambiguation', '');
    }
    if (preg_match('/<!--item (Q\d+)-->/', $text, $found)) {
        $output->setPageProperty('wikibase_item', $found[1]);
    }
    preg_match_all('/\[\[([^\[\]|#:{}]+)[|#\]]/', $text, $links);
    foreach ($links[1] as $written) {
        $target = Title::newFromText($written);
        if ($target && !isset($output->getLinks()[0][$target->getDBkey()])) $output->addLink($target, 0);
    }
};
"""


def install_wiki(folder, dumps, language="en", php=""):
    """Makes a wiki of these dumps in `folder`, which may be copied. `php` adds to its settings."""
    if not (_PROGRAM.exists() and shutil.which("php")):
        raise RuntimeError("This test needs MediaWiki: apt-get install mediawiki php-cli php-sqlite3")
    folder.mkdir(parents=True)
    options = {"dbtype": "sqlite", "dbpath": folder, "confpath": folder, "scriptpath": "", "lang": language}
    given = [part for name, value in options.items() for part in (f"--{name}", value)]
    _maintain(folder, "install.php", *given, "--pass", "only-for-tests-1", "Wikipedia", "admin")
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write(_SETTINGS + php)
    for dump in dumps:
        _maintain(folder, "importDump.php", dump)
    return folder


def _maintain(folder, script, *arguments):
    command = ["php", _PROGRAM / "maintenance" / script, *arguments]
    done = subprocess.run(command, env=_environment(folder, 0), capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{script} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")


def _environment(folder, port):
    return {
        **os.environ,
        "MW_CONFIG_FILE": str(folder / "LocalSettings.php"),
        "WIKI_PORT": str(port),
        "WIKI_MESSAGES": str(folder / "messages"),
    }


class RunningWiki:
    def __init__(self, url):
        self.url = url
        self.api = f"{url}/api.php"

    def edit(self, title, text):
        self._change(action="edit", title=title, text=text)

    def move(self, title, to, leave_redirect=True):
        self._change(action="move", to=to, **{"from": title}, **({} if leave_redirect else {"noredirect": 1}))

    def delete(self, title):
        self._change(action="delete", title=title)

    def wikitext(self, title):
        return self._call(action="parse", page=title, prop="wikitext")["parse"]["wikitext"]

    def _change(self, **fields):
        self._call(token="+\\", **fields)

    def _call(self, **fields):
        fields |= {"format": "json", "formatversion": 2}
        reply = urllib3.request("POST", self.api, fields=fields, timeout=120).json()
        assert "error" not in reply, reply
        return reply


@contextmanager
def running_wiki(folder):
    port = free_port()
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", _PROGRAM]
    with (
        (folder / "server.log").open("wb") as log,
        subprocess.Popen(command, env=_environment(folder, port), stdout=log, stderr=log) as server,
    ):
        try:
            wait_for_port(port, server)
            yield RunningWiki(f"http://127.0.0.1:{port}")
        finally:
            server.kill()


@pytest.fixture(scope="session")
def wiki_of(tmp_path_factory):
    """Takes titles with their wikitext, and gives a context in which a new wiki of them runs."""
    installed = {}

    def start(pages, language="en", php=""):
        key = (language, php, *pages.items())
        if key not in installed:
            folder = tmp_path_factory.mktemp("wiki")
            dump = write_dump(folder / "wiki.xml", pages)
            installed[key] = install_wiki(folder / "installed", [dump], language, php)
        return running_wiki(shutil.copytree(installed[key], tmp_path_factory.mktemp("wiki") / "copy"))

    return start


@pytest.fixture
def start_wiki(wiki_of):
    """A wiki that the test may edit."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(wiki_of(*arguments))
