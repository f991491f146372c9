/** The store's version is how many of these it has had. One that was released is never changed: add the next. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    server TEXT,
    tool TEXT,
    verdict TEXT,
    rule TEXT,
    count INTEGER NOT NULL,
    detail TEXT NOT NULL,
    hash TEXT NOT NULL
  );
  CREATE INDEX findings ON records (id) WHERE kind = 'finding';

  CREATE TABLE head (id INTEGER NOT NULL, hash TEXT NOT NULL);
  INSERT INTO head VALUES (0, '');

  CREATE TABLE pins (
    identity TEXT NOT NULL,
    tool TEXT NOT NULL,
    server TEXT NOT NULL,
    pinned TEXT,
    approved INTEGER NOT NULL,
    offered TEXT,
    status TEXT NOT NULL,
    shown TEXT,
    time INTEGER NOT NULL,
    PRIMARY KEY (identity, tool)
  );
  CREATE INDEX pins_by_tool ON pins (tool);

  CREATE TABLE approvals (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    state TEXT NOT NULL,
    lifetime INTEGER NOT NULL,
    expires INTEGER NOT NULL
  );
  CREATE INDEX approvals_by_key ON approvals (key);

  CREATE TABLE marks (
    key INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    serial INTEGER NOT NULL,
    time INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    anchor INTEGER,
    detail TEXT
  );
  CREATE INDEX marks_in_order ON marks (kind, serial);
  CREATE INDEX marks_by_expiry ON marks (expires);
  CREATE INDEX marks_by_anchor ON marks (anchor) WHERE anchor IS NOT NULL;
  CREATE TABLE mark_kinds (kind TEXT PRIMARY KEY, serial INTEGER NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;
  `,
];
