-- A job that has an `input` is durable: it can be run again, and skips the steps that are done.
CREATE TABLE jobs (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  kind text NOT NULL CHECK (kind IN (
    'import', 'export', 'replace', 'remember', 'notes', 'parse', 'drafts', 'style', 'scan', 'shelf', 'evaluation', 'trial')),
  label text NOT NULL,
  input jsonb,
  state text NOT NULL DEFAULT 'running' CHECK (state IN (
    'running', 'pausing', 'paused', 'done', 'failed', 'cancelled', 'interrupted')),
  done integer NOT NULL DEFAULT 0,
  total integer NOT NULL DEFAULT 0,
  failure jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (work_id, id)
);

CREATE TABLE job_steps (
  job_id text NOT NULL,
  work_id text NOT NULL,
  key text NOT NULL,
  label text NOT NULL,
  result json,
  failure jsonb,
  PRIMARY KEY (job_id, key),
  FOREIGN KEY (work_id, job_id) REFERENCES jobs (work_id, id)
);
CREATE INDEX failed_steps ON job_steps (job_id) WHERE failure IS NOT NULL;
