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
    'skill', 'shelf', 'parse', 'notes', 'evaluation', 'test')),
  started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (work_id, id)
);
CREATE INDEX ON runs (candidate_id);

CREATE TABLE run_ends (
  run_id text PRIMARY KEY REFERENCES runs,
  work_id text REFERENCES works,
  state text NOT NULL CHECK (state IN ('completed', 'failed', 'cancelled', 'interrupted')),
  failure jsonb,
  ended_at timestamptz NOT NULL DEFAULT clock_timestamp(),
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
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (work_id, id),
  UNIQUE (work_id, command_id),
  CHECK (num_nonnulls(candidate_id, subject_id) = 1),
  CHECK (kind <> 'accept' OR command_id IS NOT NULL)
);

CREATE TABLE audit_log (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  actor text NOT NULL CHECK (actor IN ('author', 'system')),
  action text NOT NULL,
  detail jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

CALL make_append_only(
  'ledger_texts', 'runs', 'run_ends', 'frozen_contexts', 'calls', 'call_ends', 'decisions', 'audit_log');
