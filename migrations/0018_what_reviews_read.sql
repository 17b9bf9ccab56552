-- A review names the candidates whose texts it read: its own, an earlier one that it was carried over from, or after
-- a merge one of each chapter. One that has not finished has read none.
ALTER TABLE reviews ADD read_ids text[] NOT NULL DEFAULT '{}';

UPDATE reviews r SET read_ids = ARRAY(
  SELECT reader.id FROM candidates own
  JOIN candidates reader ON reader.chapter_id = own.chapter_id AND reader.seq <= own.seq
  JOIN reviews first ON first.candidate_id = reader.id AND first.agent = r.agent
  WHERE own.id = r.candidate_id AND first.state = 'done' AND NOT first.carried
    AND (reader.id = own.id OR reader.source = 'snapshot' OR reader.state IN ('merged', 'accepted', 'archived', 'undone'))
  ORDER BY reader.seq DESC LIMIT 1)
WHERE state = 'done';

-- A check has no score while continuity has not read its text.
ALTER TABLE checks ALTER health DROP NOT NULL;
CREATE INDEX unchecked ON checks (work_id) WHERE health IS NULL;

-- Reviews of an earlier text were listed as done.
UPDATE checks k SET outcome = outcome || (
  SELECT jsonb_build_object(
    'done', coalesce(jsonb_agg(name ORDER BY place) FILTER (WHERE r.carried IS NOT TRUE), '[]'),
    'earlier', coalesce(jsonb_agg(name ORDER BY place) FILTER (WHERE r.carried), '[]'))
  FROM jsonb_array_elements_text(outcome -> 'done') WITH ORDINALITY AS done (name, place)
  LEFT JOIN reviews r ON r.candidate_id = k.candidate_id AND r.agent = name);
UPDATE checks SET health = NULL WHERE outcome -> 'earlier' ? 'continuity' OR outcome -> 'failed' ? 'continuity';

ALTER TABLE reviews DROP carried;

-- The call whose answer a finding is, so that its fix can be traced to it.
ALTER TABLE findings ADD call_id text, ADD FOREIGN KEY (work_id, call_id) REFERENCES calls (work_id, id);

-- A split or a merge has left some of a reviewed candidate's text in this other chapter. `absorbed` is set once that
-- chapter has a snapshot of its own, which has taken over the findings.
CREATE TABLE moved_reviews (
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  candidate_id text NOT NULL,
  absorbed boolean NOT NULL DEFAULT false,
  PRIMARY KEY (chapter_id, candidate_id),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, candidate_id) REFERENCES candidates (work_id, id)
);
CREATE INDEX ON moved_reviews (candidate_id);
CALL make_undoable('moved_reviews');
