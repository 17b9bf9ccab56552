-- What the author asks of a chapter besides its beats. The row with no chapter holds the work's defaults.
CREATE TABLE briefs (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  chapter_id text,
  length integer CHECK (length > 0),
  viewpoint text NOT NULL DEFAULT '',
  tense text NOT NULL DEFAULT '',
  hook text NOT NULL DEFAULT '',
  withhold text NOT NULL DEFAULT '',
  stop_at text NOT NULL DEFAULT '',
  directions jsonb,
  UNIQUE NULLS NOT DISTINCT (work_id, chapter_id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);

-- `past` is a hash of the places of the chapters before this one. The reply is sent again only while that holds.
CREATE TABLE exchanges (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  candidate_id text,
  question text NOT NULL,
  reply text NOT NULL DEFAULT '',
  past text NOT NULL,
  streaming boolean NOT NULL DEFAULT true,
  aside boolean NOT NULL DEFAULT false,
  failure jsonb,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);
CREATE INDEX ON exchanges (chapter_id);

-- Rules suggested from the author's rewrites of drafts. `chapter_ids` are the chapters that those were in.
CREATE TABLE lessons (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  text text NOT NULL,
  examples jsonb NOT NULL,
  chapter_ids text[] NOT NULL,
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'kept', 'declined'))
);
CREATE INDEX ON lessons (work_id);

-- The hashes of the rewrites that a model has read, so that none is paid for twice.
CREATE TABLE read_rewrites (
  work_id text NOT NULL REFERENCES works,
  hash text NOT NULL,
  PRIMARY KEY (work_id, hash)
);
