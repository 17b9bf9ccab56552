-- Each change of an agent's prompt or settings, or of an author's skill, is a new version. An agent with no active
-- version runs as it was shipped; an author's skill with none is deleted.
CREATE TABLE agent_versions (
  agent text NOT NULL,
  version integer NOT NULL CHECK (version > 0),
  agent_prompts jsonb NOT NULL,
  agent_settings jsonb NOT NULL,
  skill_file json,
  note text NOT NULL,
  active boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (agent, version)
);
CREATE UNIQUE INDEX one_active_version ON agent_versions (agent) WHERE active;
CREATE TRIGGER immutable BEFORE UPDATE OF agent, version, agent_prompts, agent_settings, skill_file ON agent_versions
  FOR EACH ROW EXECUTE FUNCTION refuse_change();

-- Confirmed plans only: a proposed one is a row of `suggestions`. Each change is a new row, so that a decision can name
-- the plan that it rested on. `decision_id` confirmed a model's text; without one, the text is the author's own.
CREATE TABLE plans (
  id text PRIMARY KEY,
  seq integer GENERATED ALWAYS AS IDENTITY,
  work_id text NOT NULL REFERENCES works,
  volume_id text,
  chapter_id text,
  part text NOT NULL CHECK (part IN (
    'notes', 'genre', 'logline', 'premise', 'theme', 'points', 'structure', 'story', 'volume', 'beats', 'detail')),
  text text NOT NULL,
  decision_id text,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK ((part = 'volume') = (volume_id IS NOT NULL)),
  CHECK ((part IN ('beats', 'detail')) = (chapter_id IS NOT NULL)),
  FOREIGN KEY (work_id, volume_id) REFERENCES volumes (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON plans (chapter_id, part, seq);
CREATE INDEX ON plans (work_id, part, seq) WHERE chapter_id IS NULL;

CREATE TABLE suggestion_batches (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  source text NOT NULL CHECK (source IN ('notes', 'planner', 'outliner', 'plan', 'world', 'cast', 'skill')),
  label text NOT NULL,
  note text NOT NULL,
  run_id text,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (work_id, id),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);

-- What a model offers that belongs to no chapter's text. Its place is a chapter plus an offset, since it often lies
-- past the last chapter, or with `volume_id` past the last of that volume.
CREATE TABLE suggestions (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  batch_id text NOT NULL,
  suggested jsonb NOT NULL,
  quote text,
  doubts jsonb NOT NULL,
  volume_id text,
  chapter_id text,
  chapter_offset integer NOT NULL CHECK (chapter_offset >= 0),
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'confirmed', 'declined')),
  decision_id text,
  CONSTRAINT only_the_author_decides CHECK ((state = 'pending') = (decision_id IS NULL)),
  FOREIGN KEY (work_id, batch_id) REFERENCES suggestion_batches (work_id, id),
  FOREIGN KEY (work_id, volume_id) REFERENCES volumes (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON suggestions (work_id, state);
CREATE INDEX ON suggestions (batch_id);

-- The reference shelf belongs to the library. Nothing of a work's memory refers to it.
CREATE TABLE shelf_items (
  id text PRIMARY KEY,
  title text NOT NULL CHECK (title <> ''),
  kind text NOT NULL CHECK (kind IN ('book', 'note')),
  removed boolean NOT NULL DEFAULT false
);

CREATE TABLE shelf_versions (
  id text PRIMARY KEY,
  item_id text NOT NULL REFERENCES shelf_items ON DELETE CASCADE,
  version integer NOT NULL CHECK (version > 0),
  hash text NOT NULL,
  language text NOT NULL CHECK (language IN ('zh', 'en')),
  length integer NOT NULL,
  active boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (item_id, version)
);
CREATE UNIQUE INDEX one_active_reference ON shelf_versions (item_id) WHERE active;

CREATE TABLE shelf_sections (
  version_id text NOT NULL REFERENCES shelf_versions ON DELETE CASCADE,
  position integer NOT NULL,
  heading text NOT NULL,
  front boolean NOT NULL,
  text text NOT NULL,
  PRIMARY KEY (version_id, position)
);

CREATE TABLE shelf_bindings (
  work_id text NOT NULL REFERENCES works,
  item_id text NOT NULL REFERENCES shelf_items ON DELETE CASCADE,
  shown boolean NOT NULL,
  searchable boolean NOT NULL,
  sent boolean NOT NULL,
  PRIMARY KEY (work_id, item_id)
);

-- A device of craft that was found in a reference, with the words that show it.
CREATE TABLE patterns (
  id text PRIMARY KEY,
  item_id text NOT NULL REFERENCES shelf_items ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('opening', 'hook', 'payoff')),
  name text NOT NULL,
  method text NOT NULL,
  quote text NOT NULL,
  heading text NOT NULL,
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'confirmed', 'declined'))
);
CREATE INDEX ON patterns (item_id);

CREATE TABLE chapter_patterns (
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  pattern_id text NOT NULL REFERENCES patterns ON DELETE CASCADE,
  PRIMARY KEY (work_id, chapter_id, pattern_id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
