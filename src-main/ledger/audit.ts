import { newId } from '../store/ids'
import type { Session } from '../store/store'

interface Entry {
  workId: string | null
  actor: 'author' | 'system'
  action: string
  detail: Record<string, unknown>
}

export async function audit({ db }: Session, { detail, ...entry }: Entry): Promise<void> {
  await db
    .insertInto('auditLog')
    .values({ id: newId('audit'), ...entry, detail: JSON.stringify(detail) })
    .execute()
}
