import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

test('the database holds its own rules', async () => {
  const { call, sql, ref, workId } = await openSample({})
  const { id } = await call('drafts.write', ref)
  const other = await call('works.create', { title: '另一本', language: 'zh' })
  const refused = (statement, values, reason) => expect(sql(statement, values)).rejects.toThrow(reason)

  for (const ledger of [
    'runs',
    'run_ends',
    'calls',
    'call_ends',
    'frozen_contexts',
    'ledger_texts',
    'decisions',
    'audit_log',
  ]) {
    await refused(`UPDATE ${ledger} SET work_id = work_id`, [], /append-only/)
    await refused(`DELETE FROM ${ledger}`, [], /append-only/)
    await refused(`TRUNCATE ${ledger} CASCADE`, [], /append-only/)
  }
  await refused(`UPDATE candidates SET text = text || '改' WHERE id = $1`, [id], /immutable/)
  await refused(`UPDATE candidates SET state = 'finished' WHERE id = $1`, [id], /check constraint/)
  await refused(
    `INSERT INTO candidates (id, work_id, chapter_id, purpose, source, state, text, base_hash)
     VALUES ('c', $1, $2, 'evaluation', 'model', 'accepted', '', '')`,
    [workId, ref.chapterId],
    /evaluation_never_becomes_text/,
  )
  await refused(
    `INSERT INTO plans (id, work_id, chapter_id, part, text) VALUES ('p', $1, $2, 'beats', '')`,
    [other.id, ref.chapterId],
    /foreign key/,
  )
  await refused(
    `INSERT INTO decisions (id, work_id, chapter_id, candidate_id, kind, actor, created_at, hash, hash_version)
     VALUES ('d', $1, '', '', 'merge', 'system', now(), '', 1)`,
    [workId],
    /check constraint/,
  )
})
