CREATE TABLE preferences (
  key text PRIMARY KEY,
  value jsonb NOT NULL
);

CREATE TABLE works (
  id text PRIMARY KEY,
  title text NOT NULL CHECK (title <> ''),
  language text NOT NULL CHECK (language IN ('zh', 'en')),
  chapter_unit text NOT NULL DEFAULT '章',
  genre text NOT NULL DEFAULT '',
  premise text NOT NULL DEFAULT '',
  chapter_length integer NOT NULL CHECK (chapter_length > 0),
  context_budget integer NOT NULL DEFAULT 16000 CHECK (context_budget > 0),
  skipped_reviews text[] NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT now(),
  trashed_at timestamptz
);

-- A key is never here: only where to find it.
CREATE TABLE providers (
  id text PRIMARY KEY,
  name text NOT NULL UNIQUE,
  protocol text NOT NULL CHECK (protocol IN ('openai')),
  url text NOT NULL,
  model text NOT NULL,
  key_source text NOT NULL CHECK (key_source IN ('none', 'keychain', 'session', 'env')),
  key_variable text,
  CHECK ((key_source = 'env') = (key_variable IS NOT NULL))
);

CREATE TABLE routes (
  tier text NOT NULL CHECK (tier IN ('writer', 'analyst', 'light')),
  rank integer NOT NULL,
  provider_id text NOT NULL REFERENCES providers ON DELETE CASCADE,
  model text NOT NULL,
  PRIMARY KEY (tier, rank)
);

-- How a model wants to be asked, learnt from the requests that it turned down.
CREATE TABLE dialects (
  provider_id text NOT NULL REFERENCES providers ON DELETE CASCADE,
  model text NOT NULL,
  dialect jsonb NOT NULL,
  PRIMARY KEY (provider_id, model)
);
