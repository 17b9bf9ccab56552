import { z } from 'zod'
import type { Args, Output } from '@shared/contract'
import { namedKinds } from '@shared/contract/generators'
import { registered } from '../../agents/registry'
import { rosterOf } from '../../story/kinds/entities/roster'
import { workOf } from '../../story/manuscript/works'
import { loadSoundsAlike } from '../review/local/sounds'
import type { Services } from '../services'
import { namesAlike } from './likeness'
import { skillTask } from './skills'

const skill = 'skill:names'
const answer = z.object({ names: z.array(z.object({ name: z.string().trim(), why: z.string() })) })

/** Asks the skill that makes names. A model sees only part of a large bible, so code looks for the clashes. */
export async function suggestNames(
  services: Services,
  { workId, brief, of }: Args<'generate.names'>,
): Promise<Output<'generate.names'>> {
  const { language } = await workOf(services.store, workId)
  const kinds = (await registered(services.store, skill, language)).skill?.input?.properties?.kind?.enum
  const input = { brief, count: 12, kind: kinds?.[namedKinds.indexOf(of)] }
  const task = await skillTask(services, { workId, skill, trial: true, input })
  const { names } = answer.parse((await task.run()).output)
  const taken = [...(await rosterOf(services.store, workId)).names]
  const soundsAlike = language === 'zh' ? await loadSoundsAlike() : () => false
  const areHomophones = (a: string, b: string) =>
    a.length === b.length && Array.from(a).every((each, at) => soundsAlike(each, b.charAt(at)))
  const holds = (whole: string, part: string) => part.length > 1 && whole.includes(part)
  const clashes = (name: string) =>
    taken.some(
      (other) => namesAlike(name, other) || holds(name, other) || holds(other, name) || areHomophones(name, other),
    )
  return { names: names.filter(({ name }) => name && !clashes(name) && taken.push(name)) }
}
