-- `base_hash` is the hash of the chapter's text that the candidate would replace. One that is `anchored` would replace
-- only the passage in `anchor`. `steering` says how a draft was asked for.
CREATE TABLE candidates (
  id text PRIMARY KEY,
  seq integer GENERATED ALWAYS AS IDENTITY,
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  purpose text NOT NULL DEFAULT 'production' CHECK (purpose IN ('production', 'evaluation')),
  source text NOT NULL CHECK (source IN ('model', 'snapshot', 'anchored')),
  state text NOT NULL CHECK (state IN (
    'streaming', 'incomplete', 'draft', 'checking', 'passed', 'rejected',
    'accepted', 'archived', 'undone', 'merged', 'discarded', 'superseded', 'expired')),
  text text NOT NULL,
  base_hash text NOT NULL,
  anchor jsonb,
  steering jsonb,
  provider_id text,
  model text,
  failure jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (work_id, id),
  CHECK ((source = 'anchored') = (anchor IS NOT NULL)),
  CONSTRAINT a_passage_is_never_accepted
    CHECK (source <> 'anchored' OR state NOT IN ('checking', 'passed', 'rejected', 'accepted', 'archived', 'undone')),
  CONSTRAINT evaluation_never_becomes_text
    CHECK (purpose = 'production' OR state NOT IN ('accepted', 'archived', 'undone', 'merged')),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX ON candidates (chapter_id, seq);
CREATE UNIQUE INDEX one_accepted_candidate ON candidates (chapter_id) WHERE state = 'accepted';
CREATE INDEX candidates_in_series ON candidates (work_id) WHERE steering ->> 'builtOn' IS NOT NULL;
CREATE INDEX candidates_that_expire ON candidates (created_at) WHERE source = 'anchored' AND state IN ('incomplete', 'draft');
CREATE INDEX candidates_undecided ON candidates (work_id) WHERE state IN ('incomplete', 'draft', 'passed', 'rejected');
CREATE INDEX candidates_under_way ON candidates (state) WHERE state IN ('streaming', 'checking');

CREATE FUNCTION guard_candidate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.purpose <> OLD.purpose OR NEW.base_hash <> OLD.base_hash OR NEW.anchor <> OLD.anchor OR (
    NEW.text <> OLD.text AND NOT (OLD.state = 'streaming' AND starts_with(NEW.text, OLD.text))
  ) THEN
    RAISE EXCEPTION 'a candidate is immutable; only its stream adds to it';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER immutable BEFORE UPDATE ON candidates FOR EACH ROW EXECUTE FUNCTION guard_candidate();

-- `carried` marks a result that was reached on an earlier state of the text. `memory_hash` names the memory that
-- the text was held against.
CREATE TABLE reviews (
  work_id text NOT NULL,
  candidate_id text NOT NULL,
  agent text NOT NULL CHECK (agent IN ('continuity', 'threads', 'style', 'pace', 'extractor')),
  state text NOT NULL CHECK (state IN ('running', 'done', 'failed')),
  carried boolean NOT NULL DEFAULT false,
  memory_hash text NOT NULL,
  failure jsonb,
  summary jsonb,
  PRIMARY KEY (candidate_id, agent),
  CHECK ((state = 'failed') = (failure IS NOT NULL)),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);

CREATE TABLE findings (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  candidate_id text NOT NULL,
  review text NOT NULL CHECK (review IN ('continuity', 'threads', 'style', 'pace', 'local')),
  kind text NOT NULL,
  blocking boolean NOT NULL,
  quote text NOT NULL CHECK (quote <> ''),
  message text NOT NULL,
  fix text,
  against jsonb,
  -- Where a note gathers the faults of one kind, these are the places.
  places jsonb NOT NULL DEFAULT '[]',
  state text NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'dismissed', 'fixed')),
  reason text,
  CONSTRAINT models_block_only_with_evidence CHECK (NOT blocking OR review = 'local' OR against IS NOT NULL),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);
CREATE INDEX ON findings (candidate_id);

-- `tick` is the author's own mark; where it is null, a proposal of low risk counts as ticked.
-- `read_hash` is the hash of the paragraph that holds the quote, as the agent read it.
CREATE TABLE proposals (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  candidate_id text,
  -- A proposal from reading the book names its run, not a candidate.
  run_id text,
  -- Where its quote is now, which after a split or a merge is not its candidate's chapter.
  chapter_id text NOT NULL,
  agent text NOT NULL CHECK (agent IN ('continuity', 'threads', 'style', 'pace', 'extractor')),
  change jsonb NOT NULL,
  quote text,
  read_hash text,
  risk text NOT NULL CHECK (risk IN ('low', 'medium', 'high')),
  tick boolean,
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'confirmed', 'declined', 'expired')),
  CHECK (num_nonnulls(candidate_id, run_id) = 1),
  CHECK (change ->> 'kind' = 'digest' OR (quote IS NOT NULL AND read_hash IS NOT NULL)),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);
CREATE INDEX ON proposals (candidate_id);
CREATE INDEX ON proposals (chapter_id);
CREATE INDEX proposals_waiting ON proposals (work_id) WHERE state = 'pending';
CREATE INDEX digests_declined ON proposals (work_id) WHERE state = 'declined' AND quote IS NULL;

-- What undoing an accept needs. `replaced` is the text that it wrote over, null if it wrote none; `chapter_ids` are
-- the chapters that splits and merges have left its text in.
CREATE TABLE accepts (
  decision_id text PRIMARY KEY,
  work_id text NOT NULL,
  candidate_id text NOT NULL UNIQUE,
  chapter_ids text[] NOT NULL,
  replaced json,
  was_accepted boolean NOT NULL,
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);
