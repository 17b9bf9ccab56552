-- The changes to a book's structure and text that can still be undone. `words` name one to the author, and
-- `chapter_ids` are the chapters that a split, a merge, a move or the trash took.
CREATE TABLE edits (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  kind text NOT NULL CHECK (kind IN (
    'split', 'merge', 'move', 'moveVolume', 'trash', 'dissolve', 'replace', 'rename', 'import')),
  chapter_ids text[] NOT NULL,
  words text[] NOT NULL,
  count integer NOT NULL,
  undoing json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON edits (work_id, id);

-- The id takes the work's, which sorts before that of any later edit.
INSERT INTO edits
SELECT 'edit_' || right(work_id, 26), work_id, 'replace', '{}',
  ARRAY[undoing -> 'query' ->> 'text', undoing ->> 'replacement'], (undoing ->> 'count')::integer, undoing, created_at
FROM last_replacements;
DROP TABLE last_replacements;
