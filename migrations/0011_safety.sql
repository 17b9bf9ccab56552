-- What the calls of a work cost, once the work has been deleted for good. Nothing here says what it was.
CREATE TABLE purged_calls (
  id text PRIMARY KEY,
  started_at timestamptz NOT NULL,
  tier text NOT NULL,
  provider text NOT NULL,
  model text NOT NULL,
  currency text NOT NULL CHECK (currency IN ('USD', 'CNY')),
  micros integer,
  estimated boolean NOT NULL,
  input_tokens integer,
  cached_tokens integer,
  output_tokens integer
);
CREATE INDEX ON purged_calls (started_at);

-- Each call that was made, once: a work's restored copies repeat its calls, under ids that differ only in their tails.
-- A call that is under way counts as its quote.
CREATE VIEW charges AS
SELECT DISTINCT ON (started_at, left(id, -6) COLLATE "C") * FROM (
  SELECT calls.work_id, id, started_at, tier, provider, requested_model AS model, currency,
    CASE WHEN call_id IS NULL THEN quoted_micros ELSE cost_micros END AS micros,
    coalesce(estimated, true) AS estimated, input_tokens, cached_tokens, output_tokens
  FROM calls LEFT JOIN call_ends ON call_id = id
  UNION ALL
  SELECT NULL, * FROM purged_calls
) made
ORDER BY started_at, left(id, -6) COLLATE "C", work_id;
