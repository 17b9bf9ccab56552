import type { Phrases } from './phrases'

export const removedPhrases = {
  removed: {
    search: ['在全书删去的文字里查找', 'Search all that was removed from the book'],
    noHits: [
      '删去的文字和回收站里都没有这几个字。还在书里的，请用“查找”。',
      'Nothing that was removed or is in the trash has these words. For what is still in the book, use Find.',
    ],
    searching: [
      '正在查找。第一次要先读一遍旧版本，会久一些。',
      'Searching. The first search reads the old versions, and takes longer.',
    ],
    more: ['更多', 'More'],
    after: ['此后删去：', 'Then removed: '],
    ofChapter: ['章名、细纲和要求里删去的', 'Removed from the title, beats and brief'],
    ofWork: ['书名、卷名、大纲和便笺里删去的', 'Removed from the outline, titles and scratchpad'],
    ofField: ['删去的文字', 'Removed text'],
    none: ['没有删去的文字。', 'Nothing has been removed.'],
    trashed: ['{{title}}（在回收站）', '{{title}} (in the trash)'],
    merged: ['{{title}}（已并入别章）', '{{title}} (merged)'],
    putBack: ['放回', 'Put back'],
    putHere: ['放进本章', 'Put in this chapter'],
    restoreChapter: ['恢复这一章', 'Restore the chapter'],
    isBack: ['已放回。', 'It is back.'],
    copy: ['复制', 'Copy'],
    copied: ['已复制。', 'Copied.'],
    all: ['看全文', 'Show all'],
    less: ['收起', 'Show less'],
    displaced: [
      '这里在别处也改过。没能留下的那一份在“历史”里。',
      'This was also changed elsewhere. The text that could not stay is under History.',
    ],
  },
} satisfies Phrases
