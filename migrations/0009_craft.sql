-- Global and genre rules belong to the library, the others to a work. A rule that was drawn from a chapter names it,
-- and is in force only after it.
CREATE TABLE rules (
  id text PRIMARY KEY,
  level text NOT NULL CHECK (level IN ('global', 'genre', 'style', 'work')),
  work_id text REFERENCES works,
  genre text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('guide', 'banned', 'sensitive', 'allowed')),
  topic text NOT NULL,
  text text NOT NULL CHECK (text <> ''),
  source text NOT NULL CHECK (source IN ('author', 'dismissal', 'note', 'proposal')),
  chapter_id text,
  enabled boolean NOT NULL DEFAULT true,
  removed boolean NOT NULL DEFAULT false,
  CHECK ((work_id IS NULL) = (level IN ('global', 'genre'))),
  CHECK ((genre <> '') = (level = 'genre')),
  CHECK (chapter_id IS NULL OR work_id IS NOT NULL),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON rules (work_id);
