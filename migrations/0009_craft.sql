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

-- What the author has ruled to be no fault in a chapter: a name or a word if `about` is set, and else the quote.
CREATE TABLE dismissals (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  review text NOT NULL CHECK (review IN ('continuity', 'threads', 'style', 'pace', 'local')),
  kind text NOT NULL,
  about text NOT NULL,
  quote text NOT NULL,
  reason text NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON dismissals (chapter_id);

-- The review history: how each check of a text ended. `formula` is the version of the health score's formula.
CREATE TABLE checks (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  candidate_id text NOT NULL,
  text_hash text NOT NULL,
  health integer NOT NULL CHECK (health BETWEEN 0 AND 100),
  formula integer NOT NULL,
  outcome jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);
CREATE INDEX ON checks (candidate_id);
CREATE INDEX ON checks (work_id);

-- The last scan of a chapter by each review, and the text that it read.
CREATE TABLE scans (
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  review text NOT NULL CHECK (review IN ('continuity', 'pace', 'local')),
  text_hash text NOT NULL,
  summary jsonb,
  PRIMARY KEY (chapter_id, review),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON scans (work_id);

CREATE TABLE scan_findings (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  review text NOT NULL CHECK (review IN ('continuity', 'pace', 'local')),
  finding jsonb NOT NULL,
  -- For a published chapter: how a later one could set it right.
  remedy text,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON scan_findings (chapter_id);
CREATE INDEX ON scan_findings (work_id);

-- A fingerprint is the sum of its samples. Each is kept apart, so that a prompt can leave out those of later chapters.
CREATE TABLE style_samples (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  chapter_id text,
  label text NOT NULL,
  text_hash text NOT NULL,
  traits jsonb NOT NULL,
  UNIQUE (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);

CREATE TABLE style_versions (
  work_id text NOT NULL REFERENCES works,
  version integer NOT NULL CHECK (version > 0),
  sample_ids text[] NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (work_id, version)
);

-- The author's own genre templates, and their changes to those that are shipped, which have the same key.
CREATE TABLE pace_templates (
  language text NOT NULL CHECK (language IN ('zh', 'en')),
  key text NOT NULL,
  template jsonb NOT NULL,
  PRIMARY KEY (language, key)
);

-- Null leaves a setting at its default.
CREATE TABLE craft_settings (
  work_id text PRIMARY KEY REFERENCES works,
  drift_threshold integer CHECK (drift_threshold BETWEEN 0 AND 100),
  template_key text
);
