-- Suggestions and lessons become proposals. A proposal is read from a chapter's text, and names that candidate or run,
-- or it is a suggestion: something that the author asked a model for, which names its batch.
ALTER TABLE suggestion_batches RENAME TO proposal_batches;
ALTER TABLE proposal_batches
  DROP CONSTRAINT suggestion_batches_source_check,
  ADD CHECK (source IN ('notes', 'planner', 'outliner', 'plan', 'world', 'cast', 'skill', 'voice'));

-- A suggestion's place is its chapter plus `chapter_offset`, since it often lies past the last chapter, or with
-- `volume_id` past the last of that volume. `conflicts` are those that vetting found when it was made.
-- `decision_id` is the ruling. Proposals on chapters that were decided before this migration name none.
ALTER TABLE proposals
  ALTER chapter_id DROP NOT NULL,
  ALTER agent DROP NOT NULL,
  ADD batch_id text,
  ADD volume_id text,
  ADD chapter_offset integer NOT NULL DEFAULT 0 CHECK (chapter_offset >= 0),
  ADD conflicts jsonb NOT NULL DEFAULT '[]',
  ADD decision_id text,
  DROP CONSTRAINT proposals_check,
  DROP CONSTRAINT proposals_check1,
  ADD CONSTRAINT has_one_origin CHECK (num_nonnulls(candidate_id, run_id, batch_id) = 1),
  ADD CONSTRAINT quotes_its_chapter CHECK (batch_id IS NOT NULL OR (
    chapter_id IS NOT NULL AND agent IS NOT NULL
    AND (change ->> 'kind' = 'digest' OR (quote IS NOT NULL AND read_hash IS NOT NULL)))),
  ADD CONSTRAINT only_the_author_decides CHECK (CASE
    WHEN state IN ('pending', 'expired') THEN decision_id IS NULL
    ELSE decision_id IS NOT NULL OR batch_id IS NULL END),
  ADD FOREIGN KEY (work_id, batch_id) REFERENCES proposal_batches (work_id, id),
  ADD FOREIGN KEY (work_id, volume_id) REFERENCES volumes (work_id, id),
  ADD FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id);
CREATE INDEX suggestions_by_state ON proposals (work_id, state) WHERE batch_id IS NOT NULL;
CREATE INDEX ON proposals (batch_id) WHERE batch_id IS NOT NULL;

-- Ids are kept, since decisions name them.
INSERT INTO proposals (
  id, work_id, batch_id, change, quote, conflicts, volume_id, chapter_id, chapter_offset, risk, state, decision_id)
SELECT id, work_id, batch_id, suggested, quote, doubts, volume_id, chapter_id, chapter_offset, 'medium', state, decision_id
FROM suggestions;

-- A work's lessons make one batch, which takes the id of the first and the time of the last run that looked for any.
INSERT INTO proposal_batches (id, work_id, source, label, note, created_at)
SELECT 'batch_' || right(min(l.id), 26), w.id, 'voice', '', '',
  coalesce((SELECT max(started_at) FROM runs WHERE work_id = w.id AND trigger = 'voice'), w.created_at)
FROM lessons l JOIN works w ON w.id = l.work_id GROUP BY w.id;

-- A lesson's rule is in force after the latest of the chapters that it was drawn from.
INSERT INTO proposals (id, work_id, batch_id, change, chapter_id, risk, state, decision_id)
SELECT l.id, l.work_id, b.id, jsonb_build_object('kind', 'rule', 'text', l.text, 'examples', l.examples),
  (SELECT id FROM chapters WHERE id = ANY (l.chapter_ids) ORDER BY sort_key DESC NULLS LAST, id DESC LIMIT 1),
  'medium', replace(l.state, 'kept', 'confirmed'),
  (SELECT max(id) FROM decisions WHERE work_id = l.work_id AND subject_id = l.id AND l.state <> 'pending')
FROM lessons l JOIN proposal_batches b ON b.work_id = l.work_id AND b.source = 'voice';

DROP TABLE suggestions, lessons;
