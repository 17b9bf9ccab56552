-- Ledgers are append-only, so their foreign keys reach only works and other ledgers, and whatever has a start and an
-- end writes a row for each. `work_id` is null for what concerns the whole library, such as a connection test.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE PROCEDURE make_append_only(VARIADIC names text[]) LANGUAGE plpgsql AS $$
DECLARE name text;
BEGIN
  FOREACH name IN ARRAY names LOOP
    EXECUTE format(
      'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %I EXECUTE FUNCTION refuse_change()', name);
  END LOOP;
END $$;

-- The pieces of prompts and replies, each once, so that calls which share a context share its storage.
CREATE TABLE ledger_texts (
  work_id text REFERENCES works,
  hash text NOT NULL,
  gzipped bytea NOT NULL,
  UNIQUE NULLS NOT DISTINCT (hash, work_id)
);
ALTER TABLE ledger_texts ALTER gzipped SET STORAGE EXTERNAL;

CREATE TABLE runs (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  chapter_id text,
  candidate_id text,
  trigger text NOT NULL CHECK (trigger IN (
    'draft', 'continue', 'expand', 'rewrite', 'directions', 'talk', 'voice', 'check', 'scan', 'style', 'plan', 'generate',
    'skill', 'shelf', 'parse', 'notes', 'evaluation', 'trial', 'accept', 'test')),
  started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (work_id, id)
);
CREATE INDEX ON runs (candidate_id);
CREATE INDEX ON runs (chapter_id);

-- A run's end seals it. `hash` covers the run, its last receipt, its quality results and its candidate's text as it
-- then was; `previous` is the seal before it, so that a work's runs form one chain, numbered by `turn`.
CREATE TABLE run_ends (
  run_id text PRIMARY KEY REFERENCES runs,
  work_id text REFERENCES works,
  turn integer NOT NULL,
  previous text NOT NULL,
  hash text NOT NULL,
  candidate_length integer,
  candidate_hash text,
  state text NOT NULL CHECK (state IN ('completed', 'failed', 'cancelled', 'interrupted')),
  failure jsonb,
  ended_at timestamptz NOT NULL,
  UNIQUE (work_id, turn),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);

-- What a run was given. `hash` names the list of items, omitted ones too, in `ledger_texts`.
CREATE TABLE frozen_contexts (
  run_id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  hash text NOT NULL,
  budget integer NOT NULL,
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id),
  FOREIGN KEY (hash, work_id) REFERENCES ledger_texts (hash, work_id)
);

-- One row for each request sent, retries too. `prompt` holds the hashes of its pieces in `ledger_texts`.
-- Money is in millionths of `currency`, and null where there is no price. Until a call ends, its quote stands for it.
CREATE TABLE calls (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  run_id text NOT NULL REFERENCES runs,
  agent text NOT NULL,
  prompt_version text NOT NULL,
  tier text NOT NULL CHECK (tier IN ('writer', 'analyst', 'light')),
  provider text NOT NULL,
  requested_model text NOT NULL,
  fell_back boolean NOT NULL,
  prompt jsonb NOT NULL,
  currency text NOT NULL CHECK (currency IN ('USD', 'CNY')),
  quoted_micros integer,
  started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (work_id, id),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);
CREATE INDEX ON calls (run_id);
CREATE INDEX ON calls (started_at);

-- Token counts are null where the provider gave none.
CREATE TABLE call_ends (
  call_id text PRIMARY KEY REFERENCES calls,
  work_id text REFERENCES works,
  actual_model text,
  finish_reason text,
  failure jsonb,
  reply_hash text,
  input_tokens integer,
  cached_tokens integer,
  cache_write_tokens integer,
  output_tokens integer,
  cost_micros integer,
  estimated boolean NOT NULL DEFAULT false,
  ended_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  FOREIGN KEY (work_id, call_id) REFERENCES calls (work_id, id),
  FOREIGN KEY (reply_hash, work_id) REFERENCES ledger_texts (hash, work_id)
);

-- Only the author decides. A decision that is not on a candidate names its `subject_id`: a plan or a batch of suggestions.
CREATE TABLE decisions (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  chapter_id text,
  candidate_id text,
  subject_id text,
  kind text NOT NULL CHECK (kind IN ('accept', 'merge', 'discard', 'keep', 'confirm', 'decline', 'undo')),
  actor text NOT NULL DEFAULT 'author' CHECK (actor IN ('author')),
  command_id text,
  rationale text NOT NULL DEFAULT '',
  plan_id text,
  created_at timestamptz NOT NULL,
  hash text NOT NULL,
  UNIQUE (work_id, id),
  UNIQUE (work_id, command_id),
  CHECK (num_nonnulls(candidate_id, subject_id) = 1),
  CHECK (kind <> 'accept' OR command_id IS NOT NULL)
);

CREATE INDEX ON decisions (candidate_id);

-- One stage of a run: a call, or an accept. `hash` covers that, the run and its frozen context, and the hash before.
CREATE TABLE receipts (
  run_id text NOT NULL REFERENCES runs,
  work_id text REFERENCES works,
  turn integer NOT NULL,
  stage text NOT NULL CHECK (stage IN ('generation', 'detection', 'supplement', 'rewrite', 'accept')),
  call_id text REFERENCES calls,
  decision_id text,
  hash text NOT NULL,
  PRIMARY KEY (run_id, turn),
  CHECK (num_nonnulls(call_id, decision_id) = 1),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id),
  FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)
);

-- What a reviewer, a formula or a judge made of a text. `rubric` is the version of its prompt, formula or dataset.
CREATE TABLE quality_results (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  run_id text NOT NULL,
  judge text NOT NULL,
  rubric text NOT NULL,
  conclusion text NOT NULL CHECK (conclusion IN ('clean', 'notes', 'blocked', 'scored', 'failed')),
  score double precision,
  remarks jsonb NOT NULL,
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);
CREATE INDEX ON quality_results (run_id);

CREATE TABLE audit_log (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  actor text NOT NULL CHECK (actor IN ('author', 'system')),
  action text NOT NULL,
  detail jsonb NOT NULL,
  created_at timestamptz NOT NULL,
  hash text NOT NULL
);
CREATE INDEX ON audit_log (work_id, id);

CALL make_append_only(
  'ledger_texts', 'runs', 'run_ends', 'frozen_contexts', 'calls', 'call_ends', 'decisions', 'receipts',
  'quality_results', 'audit_log');
