import { z } from 'zod'
import { languages } from '../prose/text'
import { command, id, inWork, name, query } from './method'
import { skillFile } from './skill-file'

const ofSkill = { file: z.unknown() }

export const skills = {
  /** Reads a skill file in whichever encoding it was saved, and stores nothing. `replaces` says that the author has one of that name. */
  'skills.inspect': query(
    z.strictObject({ base64: z.string() }),
    z.object({ skill: skillFile, replaces: z.boolean() }),
    ['agents'],
  ),
  'skills.export': command(
    z.strictObject({ name, language: z.enum(languages).default('en') }),
    z.object({ fileName: z.string(), base64: z.string() }),
  ),
  /** Adds a skill, or a new and active version of the author's own of that name. */
  'skills.save': command(z.strictObject(ofSkill), z.object({ name: z.string(), version: z.int() })),
  /** What a skill last answered in this work since Fubi started, for a window that was not there to hear it. */
  'skills.answer': query(
    inWork.extend({ agent: name, trial: z.boolean().default(false) }),
    z.object({ output: z.unknown() }).nullable(),
    ['jobs'],
  ),
  /**
   * Runs a skill, by its name in the registry or from a file, on the story as it stands after a chapter: by default
   * the last that has text. What it proposes waits for the author's tick; in a `trial` it is only returned.
   */
  'skills.run': command(
    inWork.extend({
      skill: z.union([name, z.strictObject(ofSkill)]),
      input: z.record(z.string(), z.unknown()).default({}),
      afterId: id.optional(),
      trial: z.boolean().default(false),
    }),
    z.object({ output: z.unknown(), suggested: z.int() }),
  ),
}
