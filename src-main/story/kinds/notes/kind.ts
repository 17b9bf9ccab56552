import type { Filed, Kind } from '../kind'

const file: Filed<'notes'> = {
  export: async (writer) => ({
    notes: (await writer.rows('notes')).map((row) => ({
      title: row.title,
      text: row.text,
      decided: row.decided,
      chapter: writer.at(row),
    })),
  }),
  import: (reader, { notes }) =>
    reader.recordNew(
      'notes',
      ['title', 'text'],
      notes.map(({ chapter, ...note }) => ({ ...note, stamp: reader.since(chapter) })),
    ),
  namesIn: () => [],
  page: ({ notes }, page) => [
    {
      title: page.say('笔记', 'Notes'),
      parts: notes.map(({ title, chapter, text }) => ({
        title: page.dated(title, chapter),
        paragraphs: text.split('\n'),
      })),
    },
  ],
}

/** The author's own notes, and the log of their decisions. No model reads or proposes them. */
export const notes: Kind<'notes'> = {
  columns: { decided: 'plain', title: 'prose', text: 'prose' },
  describe: ({ title }) => title,
  flagged: 'never',
  proposed: null,
  file,
  orderMatters: null,
  outlivesChapter: () => true,
}
