import { z } from 'zod'
import { paragraphs } from '@shared/contract/method'
import type { Turn } from '../../gateway/adapters/adapter'
import { promptFile, promptOf } from '../../agents/prompts'
import { versionsInForce } from '../../agents/versions'
import { assemble } from '../context/assemble'
import { assignmentOf } from '../context/assignment'
import { writerQuestions } from '../drafting/questions'
import { reviewers } from '../review/reviewers'
import { localChecksFor } from './local-checks'
import { draftId, nameOf, subjectOf } from './subject'
import { chapterTool, thisChapter } from './tool'
import { unreadNote } from './unread-note'

// The tools that hand an agent Fubi's own prompts, with the author's changes to them.

const textOf = (turns: readonly Turn[]): string => turns.flatMap(({ parts }) => parts).join('\n\n')

/** The reviewers whose work each task is. */
export const taskReviewers = { check: ['continuity'], read: ['extractor', 'threads'] } as const

export const taskTools = {
  context: chapterTool(`${thisChapter} One past the last means a new chapter.`, {
    description:
      "Gives the prompt for a chapter's writer: the instructions, and whatever the book has of beats, cards of who is involved, open threads, the latest chapters and the style. Call it before you draft, follow it, and hand the text to submit_draft. It holds only chapters that have text, never an earlier chapter's waiting draft.",
    input: {
      beats: paragraphs
        .optional()
        .describe("What happens in the chapter, in place of the author's beats. Give it only if the user told you."),
      length: z
        .int()
        .min(100)
        .max(20_000)
        .optional()
        .describe("Words in English, or characters in Chinese, in place of the book's usual length."),
    },
    async run(given, { beats, length }) {
      const { store, work, chapter } = given
      const context = await assemble(store, { workId: work.id, chapterId: chapter?.id, beats: beats || undefined })
      const [{ turns }] = await writerQuestions(store, { ...context, length: length ?? context.length })
      const prompt = `${textOf(turns)}\n\n${promptFile(work.language, 'outside-draft')}`
      return { heading: context.heading, note: await unreadNote(given), prompt }
    },
  }),

  task: chapterTool(thisChapter, {
    description:
      'Gives the instructions and material for going over a draft or a written chapter. "check" looks for contradictions with earlier chapters, and ends in submit_findings. "read" records what the story should remember of it, and ends in submit_proposals. Do both after submit_draft, check first.',
    input: {
      task: z.enum(['check', 'read']),
      draft: draftId,
      haveContext: z
        .boolean()
        .default(false)
        .describe("Leaves out the material that this chapter's context gave you, if you still have that."),
    },
    async run(given, { task, draft, haveContext }) {
      const { store, work } = given
      const subject = await subjectOf(store, given, draft)
      const whole = assignmentOf(await assemble(store, { ...subject.ref, draft: subject.text }))
      const assignment = { ...whole, materials: whole.materials.filter(({ common }) => !(haveContext && common)) }
      const inForce = await versionsInForce(store)
      const parts: string[] = []
      for (const name of taskReviewers[task]) {
        const turns = promptOf(inForce(reviewers[name].agent), assignment)
        // The material is the same for each, and the task is the last part.
        parts.push(parts.length === 0 ? textOf(turns) : (turns.at(-1)?.parts.at(-1) ?? ''))
      }
      return { ...nameOf(subject), prompt: [...parts, promptFile(work.language, `outside-${task}`)].join('\n\n') }
    },
  }),

  local_checks: chapterTool(thisChapter, {
    description:
      'Runs the checks that need no model on a draft or a written chapter: banned words, repeats, stock phrases, leftover markup and length; and, only as far as memory has the entries and counters, misspelt names, the dead acting, and sums. submit_draft runs them too.',
    input: { draft: draftId },
    async run(given, { draft }) {
      const subject = await subjectOf(given.store, given, draft)
      return { ...nameOf(subject), findings: await localChecksFor(given.store, subject), note: await unreadNote(given) }
    },
  }),
}
