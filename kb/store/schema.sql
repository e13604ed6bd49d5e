-- What was read from the sources. Everything below it can be derived from these again.
CREATE TABLE meta (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE pages (
    title TEXT NOT NULL,
    is_category INTEGER NOT NULL,
    kind TEXT NOT NULL,
    revision_id INTEGER NOT NULL,
    parsed BLOB NOT NULL,  -- a Page, in MessagePack
    UNIQUE (title, is_category)
);
CREATE TABLE triples (
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    is_literal INTEGER NOT NULL,
    fetched INTEGER NOT NULL,  -- from Wikidata, and so replaced by each update
    PRIMARY KEY (subject, predicate, object, is_literal)
) WITHOUT ROWID;
CREATE INDEX triples_by_object ON triples (object, predicate) WHERE NOT is_literal;

CREATE TABLE concepts (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL UNIQUE,
    record BLOB NOT NULL  -- a ConceptRecord, in MessagePack
);
-- Each title that leads to a concept: its own, its redirects, and link targets merged into it.
CREATE TABLE titles (
    title TEXT PRIMARY KEY,
    lowered TEXT NOT NULL,
    concept INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX titles_by_lowered ON titles (lowered);
-- Titles whose links tell nothing of a name's sense: disambiguation pages and what redirects to them.
CREATE TABLE ambiguous_titles (title TEXT PRIMARY KEY, page TEXT NOT NULL) WITHOUT ROWID;
-- Titles that the filters or the budget kept out, and what redirects to them.
CREATE TABLE left_out (title TEXT PRIMARY KEY COLLATE NOCASE, reason TEXT NOT NULL) WITHOUT ROWID;
-- Each id that a concept has had, in this generation or an earlier one.
CREATE TABLE aliases (id TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX aliases_by_key ON aliases (key);
-- Names of link targets that are no concepts. They compete with the concepts' names.
CREATE TABLE rival_names (text TEXT NOT NULL, source TEXT NOT NULL, links INTEGER NOT NULL);
CREATE TABLE identifiers (
    value TEXT NOT NULL COLLATE NOCASE,
    scheme TEXT NOT NULL,
    concept INTEGER NOT NULL,
    PRIMARY KEY (value, scheme, concept)
) WITHOUT ROWID;
CREATE TABLE links (source INTEGER, target INTEGER, PRIMARY KEY (source, target)) WITHOUT ROWID;
CREATE INDEX links_by_target ON links (target);
CREATE TABLE categories (title TEXT PRIMARY KEY, lowered TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX categories_by_lowered ON categories (lowered);
CREATE TABLE subcategories (parent TEXT, child TEXT, PRIMARY KEY (parent, child)) WITHOUT ROWID;
-- Each term of the imported vocabularies, with the concept that it became or joined.
CREATE TABLE terms (key TEXT PRIMARY KEY, id TEXT NOT NULL COLLATE NOCASE, concept INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX terms_by_id ON terms (id);
-- Concepts as they were before a term joined them.
CREATE TABLE covered_concepts (number INTEGER PRIMARY KEY, record BLOB NOT NULL);
-- The words of all names, a row for each length, most used first.
CREATE TABLE name_words (length INTEGER PRIMARY KEY, words TEXT NOT NULL);
