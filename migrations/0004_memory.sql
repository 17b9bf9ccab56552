-- A type of entity, relation or event, or of the work or a chapter. Each change is a new version; the built-in types
-- are version 0, and are in the code.
CREATE TABLE schemas (
  work_id text NOT NULL REFERENCES works,
  key text NOT NULL,
  version integer NOT NULL CHECK (version > 0),
  parent text,
  label text NOT NULL,
  fields jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (work_id, key, version)
);

-- The stamp that everything remembered inherits, so that one statement can move, check or retract memory of any kind.
--   chapter_id    where it becomes true; null is "from the start"
--   place         characters into that chapter; null is its end
--   evidence      a quote, its block and that block's hash
--   retracted_at  set when it is taken back; the row stays, as history
CREATE TABLE memories (
  id text NOT NULL,
  seq serial,
  kind text NOT NULL DEFAULT 'entities' CHECK (kind IN (
    'entities', 'aliases', 'merges', 'facts', 'relations', 'events', 'notes', 'threads', 'threadSteps', 'digests',
    'checklistItems')),
  work_id text NOT NULL,
  chapter_id text,
  place double precision,
  source text NOT NULL CHECK (source IN ('author', 'proposal', 'import')),
  decision_id text,
  evidence jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  retracted_at timestamptz,
  CHECK (source <> 'proposal' OR decision_id IS NOT NULL),
  CHECK (evidence IS NULL OR chapter_id IS NOT NULL),
  CONSTRAINT has_no_rows_of_its_own CHECK (kind IS NULL AND id IS NULL) NO INHERIT
);

-- Keys and indexes are not inherited.
CREATE PROCEDURE make_memory(name text, kind text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'ALTER TABLE %I ADD PRIMARY KEY (id), ADD UNIQUE (work_id, id), ALTER kind SET DEFAULT %L,
      ADD FOREIGN KEY (work_id) REFERENCES works,
      ADD FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
      ADD FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)', name, kind);
  EXECUTE format('CREATE INDEX ON %I (chapter_id)', name);
  EXECUTE format('CREATE INDEX ON %I (decision_id) WHERE decision_id IS NOT NULL', name);
  EXECUTE format($i$CREATE INDEX ON %I (work_id) WHERE evidence ->> 'state' IN ('check', 'stale')$i$, name);
END $$;

CREATE TABLE entities (
  type text NOT NULL,
  name text NOT NULL CHECK (name <> ''),
  role text
) INHERITS (memories);
CALL make_memory('entities', 'entities');
CREATE UNIQUE INDEX ON entities (work_id, name) WHERE retracted_at IS NULL;

CREATE TABLE aliases (
  entity_id text NOT NULL,
  name text NOT NULL CHECK (name <> ''),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id)
) INHERITS (memories);
CALL make_memory('aliases', 'aliases');

-- From its chapter on, one entity is known to be another.
CREATE TABLE merges (
  entity_id text NOT NULL,
  into_id text NOT NULL CHECK (into_id <> entity_id),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id),
  FOREIGN KEY (work_id, into_id) REFERENCES entities (work_id, id)
) INHERITS (memories);
CALL make_memory('merges', 'merges');
CREATE UNIQUE INDEX ON merges (entity_id) WHERE retracted_at IS NULL;

-- The log is the truth; a subject's state is its fold. `unset` with a value takes that one out of a list. The facts of
-- the work, and those of a chapter, are its narrative state. `canon` overrules what earlier chapters said.
CREATE TABLE facts (
  subject text NOT NULL CHECK (subject IN ('entity', 'work', 'chapter')),
  entity_id text,
  field text NOT NULL,
  op text NOT NULL CHECK (op IN ('set', 'add', 'unset')),
  value text,
  canon boolean NOT NULL DEFAULT false,
  CHECK ((subject = 'entity') = (entity_id IS NOT NULL)),
  CHECK (subject <> 'chapter' OR chapter_id IS NOT NULL),
  CHECK (op = 'unset' OR value IS NOT NULL),
  CHECK (source <> 'proposal' OR evidence IS NOT NULL),
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id)
) INHERITS (memories);
CALL make_memory('facts', 'facts');
CREATE INDEX ON facts (entity_id);
CREATE INDEX ON facts (work_id, field);
CREATE INDEX ON facts (work_id) WHERE entity_id IS NULL;

-- A relation's start and its end are each a row, since each has its own stamp.
CREATE TABLE relations (
  from_id text NOT NULL,
  to_id text NOT NULL CHECK (to_id <> from_id),
  type text NOT NULL,
  ended boolean NOT NULL,
  field_values jsonb NOT NULL,
  FOREIGN KEY (work_id, from_id) REFERENCES entities (work_id, id),
  FOREIGN KEY (work_id, to_id) REFERENCES entities (work_id, id)
) INHERITS (memories);
CALL make_memory('relations', 'relations');

CREATE TABLE events (
  type text NOT NULL,
  title text NOT NULL CHECK (title <> ''),
  entity_ids text[] NOT NULL,
  field_values jsonb NOT NULL
) INHERITS (memories);
CALL make_memory('events', 'events');

-- The author's own notes and worldbuilding decisions. No model reads them.
CREATE TABLE notes (
  decided boolean NOT NULL,
  title text NOT NULL CHECK (title <> ''),
  text text NOT NULL
) INHERITS (memories);
CALL make_memory('notes', 'notes');

-- `payoff` is the author's plan for how it ends. `needs` are the threads that must be paid off before it.
CREATE TABLE threads (
  serial integer NOT NULL CHECK (serial > 0),
  title text NOT NULL CHECK (title <> ''),
  note text NOT NULL,
  payoff text NOT NULL,
  importance text NOT NULL CHECK (importance IN ('major', 'minor')),
  entity_ids text[] NOT NULL,
  needs text[] NOT NULL,
  UNIQUE (work_id, serial)
) INHERITS (memories);
CALL make_memory('threads', 'threads');

-- `scheduled` gives a thread its first payoff window, and `postponed` a later one. A bound is a chapter plus an
-- offset, since it often lies past the last chapter.
CREATE TABLE thread_steps (
  thread_id text NOT NULL,
  step text NOT NULL CHECK (step IN ('scheduled', 'touched', 'closed', 'postponed', 'abandoned')),
  note text NOT NULL,
  due_from_chapter_id text,
  due_from_offset integer CHECK (due_from_offset >= 0),
  due_to_chapter_id text,
  due_to_offset integer CHECK (due_to_offset >= 0),
  CHECK (num_nonnulls(due_from_chapter_id, due_from_offset, due_to_chapter_id, due_to_offset)
    = CASE WHEN step IN ('scheduled', 'postponed') THEN 4 ELSE 0 END),
  CHECK ((step = 'scheduled') = (chapter_id IS NULL)),
  FOREIGN KEY (work_id, thread_id) REFERENCES threads (work_id, id),
  FOREIGN KEY (work_id, due_from_chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, due_to_chapter_id) REFERENCES chapters (work_id, id)
) INHERITS (memories);
CALL make_memory('thread_steps', 'threadSteps');

-- A chapter's newest digest is the one that counts. `basis` holds hashes of the sentences that it sums up, and
-- `echoes` the phrases that it shares with them.
CREATE TABLE digests (
  text text NOT NULL CHECK (text <> ''),
  basis json NOT NULL,
  echoes json NOT NULL,
  state text NOT NULL DEFAULT 'intact' CHECK (state IN ('intact', 'check', 'stale')),
  CHECK (chapter_id IS NOT NULL)
) INHERITS (memories);
CALL make_memory('digests', 'digests');

-- A later passage that may rely on a fact which has been changed. It is stamped so that it follows its quote.
CREATE TABLE checklist_items (
  fact_id text NOT NULL,
  done boolean NOT NULL DEFAULT false,
  CHECK (evidence IS NOT NULL),
  FOREIGN KEY (work_id, fact_id) REFERENCES facts (work_id, id)
) INHERITS (memories);
CALL make_memory('checklist_items', 'checklistItems');

DROP PROCEDURE make_memory;

-- The stretches of a chapter that names cover, with their counts. Derived from the text; it can be rebuilt.
CREATE TABLE mentions (
  chapter_id text PRIMARY KEY,
  work_id text NOT NULL,
  stretches json NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON mentions (work_id);
