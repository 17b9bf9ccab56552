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
  economy boolean NOT NULL DEFAULT false,
  state text NOT NULL DEFAULT 'ongoing' CHECK (state IN ('ongoing', 'completed', 'archived')),
  created_at timestamptz NOT NULL DEFAULT now(),
  trashed_at timestamptz
);

-- A key is never here: only where to find it.
CREATE TABLE providers (
  id text PRIMARY KEY,
  name text NOT NULL UNIQUE,
  protocol text NOT NULL CHECK (protocol IN ('openai', 'anthropic', 'gemini')),
  url text NOT NULL,
  model text NOT NULL,
  key_source text NOT NULL CHECK (key_source IN ('none', 'keychain', 'session', 'env')),
  key_variable text,
  preset text CHECK (preset IN ('openai', 'anthropic', 'gemini', 'deepseek', 'kimi', 'qwen', 'glm', 'openrouter',
    'newapi', 'ollama', 'llamacpp', 'lmstudio')),
  currency text NOT NULL CHECK (currency IN ('USD', 'CNY')),
  proxy text,
  calls_at_once integer NOT NULL CHECK (calls_at_once > 0),
  CHECK ((key_source = 'env') = (key_variable IS NOT NULL))
);

-- A chain belongs to an agent, to a tier of one work, or with neither to a tier by default.
CREATE TABLE routes (
  agent text,
  work_id text REFERENCES works ON DELETE CASCADE,
  tier text CHECK (tier IN ('writer', 'analyst', 'light')),
  rank integer NOT NULL,
  provider_id text NOT NULL REFERENCES providers ON DELETE CASCADE,
  model text NOT NULL,
  UNIQUE NULLS NOT DISTINCT (agent, work_id, tier, rank),
  CHECK ((agent IS NULL) <> (tier IS NULL) AND (agent IS NULL OR work_id IS NULL))
);

-- How a model wants to be asked, learnt from the requests that it turned down.
CREATE TABLE dialects (
  provider_id text NOT NULL REFERENCES providers ON DELETE CASCADE,
  model text NOT NULL,
  dialect jsonb NOT NULL,
  PRIMARY KEY (provider_id, model)
);

-- `listing` is what the provider says of a model, and `terms` what the author does.
CREATE TABLE models (
  provider_id text NOT NULL REFERENCES providers ON DELETE CASCADE,
  model text NOT NULL,
  listing jsonb,
  terms jsonb,
  PRIMARY KEY (provider_id, model)
);

CREATE TABLE spending_caps (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  caps jsonb NOT NULL
);
