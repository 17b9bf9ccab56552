-- Which reviewers there are is known to the code alone.
ALTER TABLE reviews DROP CONSTRAINT reviews_agent_check;
ALTER TABLE scans DROP CONSTRAINT scans_review_check;
ALTER TABLE dismissals DROP CONSTRAINT dismissals_review_check;
ALTER TABLE findings DROP CONSTRAINT findings_review_check;
ALTER TABLE proposals DROP CONSTRAINT proposals_agent_check;

-- From here on `dismissals` alone says what is dismissed. A rename has reworded some of its rows and left the findings
-- as they were, so each dismissed finding or place that no row names any longer gets one, with an id of its time.
INSERT INTO dismissals (id, work_id, chapter_id, review, kind, about, quote, reason)
SELECT DISTINCT ON (c.chapter_id, f.review, mark.kind, mark.about, mark.quote)
  'dismissal_' || left(right(f.id, 26), 10) || left(md5(f.id || mark.about || mark.quote), 16),
  f.work_id, c.chapter_id, f.review, mark.kind, mark.about, mark.quote, coalesce(f.reason, '')
FROM findings f
JOIN candidates c ON c.id = f.candidate_id
CROSS JOIN LATERAL (
  SELECT '' AS kind, '' AS about, f.quote WHERE f.places = '[]' AND f.state = 'dismissed'
  UNION ALL
  SELECT f.kind, place ->> 'about', place ->> 'quote' FROM jsonb_array_elements(f.places) place
  WHERE place -> 'dismissed' = 'true' AND f.state <> 'fixed'
) mark
WHERE NOT EXISTS (
  SELECT FROM dismissals d
  WHERE (d.chapter_id, d.review, d.kind, d.about) = (c.chapter_id, f.review, mark.kind, mark.about)
    AND (d.about <> '' OR d.quote = mark.quote))
ORDER BY c.chapter_id, f.review, mark.kind, mark.about, mark.quote, f.id DESC;

-- The `about`, or without one the `quote`, as it was before any rename. Drafts and past checks still have those words.
ALTER TABLE dismissals ADD first_words text;
UPDATE dismissals SET first_words = coalesce(nullif(about, ''), quote);
ALTER TABLE dismissals ALTER first_words SET NOT NULL;

-- A finding is in the text of a candidate, which a check read, or in that of a chapter, which a scan read. It is
-- `fixed` once a later check has met the chapter without its quote. `remedy` is for a published chapter: how a later
-- one could set it right.
ALTER TABLE findings
  ALTER candidate_id DROP NOT NULL,
  ADD chapter_id text,
  ADD remedy text,
  ADD fixed boolean NOT NULL DEFAULT false,
  ADD CONSTRAINT found_in_one_text CHECK (num_nonnulls(candidate_id, chapter_id) = 1),
  ADD FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id);
UPDATE findings SET fixed = true WHERE state = 'fixed';
ALTER TABLE findings DROP state, DROP reason;
CREATE INDEX findings_of_chapter ON findings (chapter_id) WHERE chapter_id IS NOT NULL;
CREATE INDEX findings_of_scans ON findings (work_id) WHERE chapter_id IS NOT NULL;

INSERT INTO findings (
  id, work_id, chapter_id, review, remedy, kind, blocking, quote, message, fix, against, places, call_id)
SELECT id, work_id, chapter_id, review, remedy, f.kind, f.blocking, f.quote, f.message, f.fix, f.against, f.places, f."callId"
FROM scan_findings, jsonb_to_record(finding)
  AS f (kind text, blocking boolean, quote text, message text, fix text, against jsonb, places jsonb, "callId" text);
DROP TABLE scan_findings;
