import { expect, test } from 'vitest'
import { openPopulated, withConnection } from '@tests/support/populated'

test('a library in use is sound, and each kind of damage is found', async () => {
  const { call, databaseUrl, refs } = await openPopulated()
  expect(await call('verify.run')).toEqual({ problems: [] })
  const chapter = `'${refs[2].chapterId}'`
  const damages = [
    [`DELETE FROM attributions WHERE origin = 'generated'`, /潮信: version_\w+ has no attribution/],
    [`UPDATE attributions SET length = length + 1 WHERE origin = 'imported'`, /does not agree with its attribution/],
    [`UPDATE chapters SET length = 1 WHERE id = ${chapter}`, /its document in: length\./],
    [`UPDATE chapter_texts SET plain = plain || '。' WHERE chapter_id = ${chapter}`, /its document in: plain, length/],
    [`UPDATE mentions SET stretches = '[]' WHERE chapter_id = ${chapter}`, /mention index/],
    [`DELETE FROM chapter_texts WHERE chapter_id = ${chapter}`, /has no text/],
    [`SELECT setval('memories_seq_seq', 1)`, /counter of memories.seq/],
    ['ALTER TABLE calls DISABLE TRIGGER USER', /trigger of calls is switched off/],
    [`UPDATE versions SET doc = '{}'`, /could not be finished/],
    [
      `ALTER TABLE facts DROP CONSTRAINT facts_work_id_entity_id_fkey; UPDATE facts SET entity_id = 'gone' WHERE entity_id IS NOT NULL;
       ALTER TABLE facts ADD FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id) NOT VALID`,
      /rows of facts name a row that entities lacks/,
    ],
  ]
  for (const [damage, found] of damages) {
    expect((await call('verify.run')).problems.join('\n')).not.toMatch(found)
    await withConnection(databaseUrl, (connection) => connection.query(damage))
    expect((await call('verify.run')).problems.join('\n')).toMatch(found)
  }
})
