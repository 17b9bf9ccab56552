-- Everything remembered has a stamp: `chapter_id`, where it becomes true (null: from the start), its `source`, and
-- for an accepted proposal the decision. `evidence` is a quote with its block, that block's hash and its place.

CREATE TABLE entities (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  type text NOT NULL,
  name text NOT NULL CHECK (name <> ''),
  role text,
  chapter_id text,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  evidence jsonb,
  UNIQUE (work_id, id),
  UNIQUE (work_id, name),
  CHECK ((source = 'proposal') = (decision_id IS NOT NULL)),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);

CREATE TABLE aliases (
  work_id text NOT NULL,
  entity_id text NOT NULL,
  name text NOT NULL CHECK (name <> ''),
  chapter_id text,
  PRIMARY KEY (work_id, entity_id, name),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);

-- The log is the truth; an entity's state is its fold. `unset` with a value takes that one out of a list.
CREATE TABLE facts (
  id text PRIMARY KEY,
  seq integer GENERATED ALWAYS AS IDENTITY,
  work_id text NOT NULL,
  entity_id text NOT NULL,
  field text NOT NULL,
  op text NOT NULL CHECK (op IN ('set', 'add', 'unset')),
  value text,
  chapter_id text,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  evidence jsonb,
  CHECK (op = 'unset' OR value IS NOT NULL),
  CHECK ((source = 'proposal') = (decision_id IS NOT NULL)),
  CHECK (source <> 'proposal' OR evidence IS NOT NULL),
  CHECK (evidence IS NULL OR chapter_id IS NOT NULL),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON facts (entity_id);
CREATE INDEX ON facts (chapter_id);

-- The stretches of a chapter that names cover, with their counts. Derived from the text; it can be rebuilt.
CREATE TABLE mentions (
  chapter_id text PRIMARY KEY,
  work_id text NOT NULL,
  stretches json NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON mentions (work_id);

-- A bound of the payoff window is a chapter plus an offset, since it often lies past the last chapter.
CREATE TABLE threads (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  serial integer NOT NULL CHECK (serial > 0),
  title text NOT NULL CHECK (title <> ''),
  note text NOT NULL,
  importance text NOT NULL CHECK (importance IN ('major', 'minor')),
  due_from_chapter_id text,
  due_from_offset integer CHECK (due_from_offset >= 0),
  due_to_chapter_id text,
  due_to_offset integer CHECK (due_to_offset >= 0),
  chapter_id text,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  evidence jsonb,
  UNIQUE (work_id, id),
  UNIQUE (work_id, serial),
  CHECK (num_nulls(due_from_chapter_id, due_from_offset, due_to_chapter_id, due_to_offset) IN (0, 4)),
  CHECK ((source = 'proposal') = (decision_id IS NOT NULL)),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, due_from_chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, due_to_chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);

CREATE TABLE thread_entities (
  work_id text NOT NULL,
  thread_id text NOT NULL,
  entity_id text NOT NULL,
  PRIMARY KEY (work_id, thread_id, entity_id),
  FOREIGN KEY (work_id, thread_id) REFERENCES threads (work_id, id),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id)
);

CREATE TABLE thread_steps (
  id text PRIMARY KEY,
  seq integer GENERATED ALWAYS AS IDENTITY,
  work_id text NOT NULL,
  thread_id text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('touched', 'closed')),
  note text NOT NULL,
  chapter_id text NOT NULL,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  evidence jsonb,
  CHECK ((source = 'proposal') = (decision_id IS NOT NULL)),
  FOREIGN KEY (work_id, thread_id) REFERENCES threads (work_id, id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON thread_steps (work_id);

-- A chapter's newest digest is the one that counts. `text_hash` names the text that it sums up.
CREATE TABLE digests (
  id text PRIMARY KEY,
  seq integer GENERATED ALWAYS AS IDENTITY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  text text NOT NULL CHECK (text <> ''),
  text_hash text NOT NULL,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  CHECK ((source = 'proposal') = (decision_id IS NOT NULL)),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);
CREATE INDEX ON digests (chapter_id, seq);
