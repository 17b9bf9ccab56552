CREATE TABLE jobs (
  id text PRIMARY KEY,
  work_id text REFERENCES works,
  kind text NOT NULL CHECK (kind IN ('import', 'export')),
  label text NOT NULL,
  state text NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'done', 'failed', 'cancelled', 'interrupted')),
  done integer NOT NULL DEFAULT 0,
  total integer NOT NULL DEFAULT 0,
  failure jsonb,
  created_at timestamptz NOT NULL DEFAULT now()
);
