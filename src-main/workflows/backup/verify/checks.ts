import { messageOf } from '@shared/errors'
import { checkLedger } from '../../../ledger/integrity'
import { transactionOn, type Session, type Store } from '../../../store/store'
import { checkCounters, checkForeignKeys, checkRules } from './database'
import { checkAttributions, checkMentions, checkTexts } from './manuscript'

/** Gives one sentence for each breach that it finds in a work. It only reads. */
type WorkCheck = (session: Session, workId: string) => Promise<string[]>

const workChecks: WorkCheck[] = [checkTexts, checkAttributions, checkMentions, checkLedger]

const libraryChecks = [checkRules, checkForeignKeys, checkCounters]

/** Checks every invariant, as of one moment and from the stored rows alone. */
export function verify(store: Store): Promise<string[]> {
  return store.withConnection(async (connection) => {
    await connection.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SAVEPOINT checking')
    // Badly damaged rows can make a check throw. That is reported as a problem, and the other checks go on.
    const attempt = (check: () => Promise<string[]>) =>
      check().catch(async (error: unknown) => {
        await connection.query('ROLLBACK TO checking')
        return [`A check could not be finished: ${messageOf(error)}`]
      })
    const session = transactionOn(connection)
    const problems: string[][] = []
    for (const check of libraryChecks) problems.push(await attempt(() => check(connection)))
    problems.push(await attempt(() => checkLedger(session, null)))
    for (const { id, title } of await session.db.selectFrom('works').select(['id', 'title']).orderBy('id').execute()) {
      for (const check of workChecks)
        problems.push((await attempt(() => check(session, id))).map((problem) => `${title}: ${problem}`))
    }
    await connection.query('COMMIT')
    return problems.flat()
  })
}
