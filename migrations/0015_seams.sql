-- A continuation at the caret now holds the space that it starts with. One from before had that space put back when it
-- was taken, so its `joint` holds it.
ALTER TABLE candidates DISABLE TRIGGER immutable;
UPDATE candidates SET anchor = anchor || '{"joint": " "}'
WHERE source = 'anchored' AND state IN ('streaming', 'incomplete', 'draft')
  AND anchor ->> 'action' = 'continue' AND anchor ->> 'joint' = ''
  AND anchor ->> 'passage' ~ '[A-Za-zÀ-ɏ0-9.,;:!?”]$' AND text ~ '^[A-Za-zÀ-ɏ0-9“]';
ALTER TABLE candidates ENABLE TRIGGER immutable;
