CREATE TABLE volumes (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  title text NOT NULL,
  UNIQUE (work_id, id)
);

-- A chapter's number is derived from `sort_key`, a fractional index, and is stored nowhere.
CREATE TABLE chapters (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  volume_id text,
  -- Null in the trash, where `trashed` says how to put the chapter back.
  sort_key text COLLATE "C",
  trashed jsonb,
  kind text NOT NULL CHECK (kind IN ('regular', 'front', 'prologue', 'extra', 'epilogue')),
  title text NOT NULL,
  -- The heading line as the imported file had it.
  source_heading text,
  status text NOT NULL CHECK (status IN ('planned', 'writing', 'accepted', 'published')),
  length integer NOT NULL DEFAULT 0,
  updated_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (work_id, id),
  UNIQUE (work_id, sort_key),
  CHECK ((sort_key IS NULL) = (trashed IS NOT NULL)),
  FOREIGN KEY (work_id, volume_id) REFERENCES volumes (work_id, id)
);

-- All after `doc` is derived from it. `plain` is the story alone; where there are author's notes, `noted` has them too.
CREATE TABLE chapter_texts (
  chapter_id text PRIMARY KEY,
  work_id text NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  doc json NOT NULL,
  plain text NOT NULL,
  hash text NOT NULL,
  noted text,
  shares json NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON chapter_texts (work_id);

-- `revision` is null for the side of a conflict that never became the chapter's text.
CREATE TABLE versions (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  revision integer,
  reason text NOT NULL CHECK (reason IN (
    'import', 'typing', 'replaced', 'take', 'accept', 'restore', 'conflict', 'set', 'split', 'merge', 'rename', 'undo',
    'snapshot')),
  -- The author's name for it.
  name text,
  decision_id text,
  doc json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (work_id, id),
  CHECK ((revision IS NULL) = (reason = 'conflict')),
  CHECK ((decision_id IS NOT NULL) = (reason IN ('take', 'accept'))),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON versions (chapter_id, id);
CREATE INDEX conflicts ON versions (work_id) WHERE revision IS NULL;

CREATE TABLE attributions (
  work_id text NOT NULL,
  version_id text NOT NULL,
  origin text NOT NULL CHECK (origin IN ('typed', 'pasted', 'imported', 'generated')),
  candidate_id text,
  length integer NOT NULL,
  UNIQUE NULLS NOT DISTINCT (version_id, origin, candidate_id),
  FOREIGN KEY (work_id, version_id) REFERENCES versions (work_id, id)
);

CREATE TABLE draft_notes (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  text text NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON draft_notes (chapter_id);

-- The entities and threads that the author has pinned to a chapter's context, or kept out of it.
CREATE TABLE context_choices (
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  target_id text NOT NULL,
  choice text NOT NULL CHECK (choice IN ('pinned', 'excluded')),
  PRIMARY KEY (chapter_id, target_id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
