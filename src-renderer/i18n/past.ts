import type { Phrases } from './phrases'

/** Changing what is already written, and what that leaves to look at. */
export const pastPhrases = {
  acts: {
    recent: ['撤销最近的操作…', 'Undo a recent change…'],
    hint: [
      '伏笔这次打开以来，你对设定、伏笔、计划和书房做的删改都列在这里。正文在“历史”里；合并、改名等见“撤销对书稿的改动”。',
      'What you have removed or changed in memory, plans and the library since Fubi was opened. For text, see History; for merges and renames, “Undo a change to the book”.',
    ],
    deed: {
      removed: ['已移除', 'Removed'],
      restored: ['已恢复', 'Put back'],
      changed: ['已修改', 'Changed'],
      recorded: ['已记下', 'Recorded'],
      taken: ['已收下', 'Taken'],
      declined: ['已放弃', 'Declined'],
      discarded: ['已丢弃', 'Discarded'],
      dismissed: ['已忽略', 'Dismissed'],
      caughtUp: ['已确认局面', 'Confirmed where things stand'],
      undone: ['已撤销', 'Undone'],
    },
    ofOne: ['{{deed}}：{{subject}}', '{{deed}}: {{subject}}'],
    ofSeveral: ['{{deed}}：{{subject}}，及另外 {{count}} 条', '{{deed}}: {{subject}}, and {{count}} more'],
  },
  structure: {
    menu: ['章节操作', 'Chapter options'],
    insertBefore: ['在前面插入一章', 'Insert a chapter before'],
    insertAfter: ['在后面插入一章', 'Insert a chapter after'],
    move: ['移动…', 'Move…'],
    moveIt: ['移动', 'Move'],
    moveTo: ['移到', 'Move to'],
    moveHint: ['设定、细纲和伏笔的回收期都会跟着走。', 'Memory, beats and payoff windows follow.'],
    first: ['全书最前', 'The very beginning'],
    after: ['{{chapter}} 之后', 'After {{chapter}}'],
    outOfOrder: ['已移动，但这些先后乱了', 'Moved, but these are now out of order'],
    outOfOrderHint: [
      '它们跑到了所依据的事前面，或与同一件事的另一次变化换了位置。',
      'Each now comes before what it rests on, or has changed places with another change of the same thing.',
    ],
    moveBack: ['移回去', 'Move it back'],
    keepMove: ['就这样', 'Keep the move'],
    kind: ['改为楔子、番外…', 'Make it a prologue or extra…'],
    kindLabel: ['这一章是', 'This chapter is'],
    kindHint: ['只有正文章节编号。', 'Only regular chapters are numbered.'],
    kinds: {
      regular: ['正文', 'A regular chapter'],
      front: ['卷首文字', 'Front matter'],
      prologue: ['楔子', 'A prologue'],
      extra: ['番外', 'An extra'],
      epilogue: ['尾声', 'An epilogue'],
    },
    merge: ['与下一章合并', 'Merge with the next'],
    split: ['从这一段起另作一章', 'Start a new chapter at this paragraph'],
    wasSplit: ['已拆成两章。', 'Split into two chapters.'],
    delete: ['移到废纸篓', 'Move to the trash'],
    deleted: ['这一章连同它的设定已移到废纸篓。', 'The chapter is in the trash, with its memory.'],
    trash: ['废纸篓', 'Trash'],
    trashEmpty: ['现在是空的。', 'It is empty now.'],
    trashHint: [
      '删掉的章节在这里。恢复后，它的设定和伏笔也会回来。',
      'Deleted chapters wait here. Restoring one brings back its memory and threads too.',
    ],
  },
  undo: {
    title: ['撤销上次验收…', 'Undo accept…'],
    confirm: ['撤销验收', 'Undo the accept'],
    textGoes: [
      '验收时写入的段落会撤出正文，之前的正文放回原处；你后来另写的段落保留。现在的正文会先存入“历史”。',
      'The paragraphs that it wrote leave the chapter, and the text that they replaced comes back. Paragraphs that you added since stay. The present text is kept under History first.',
    ],
    textStays: [
      '正文不动，只撤回那次验收记下的内容。',
      'The text stays as it is. Only what that accept remembered is taken back.',
    ],
    edits: ['验收之后你做的这些修改也会撤出', 'These edits of yours go with them'],
    retracted: ['将撤回', 'Taken back'],
    kept: ['后文用到了，保留', 'Kept, because later work uses them'],
  },
  inbox: {
    waiting: ['待处理', 'Waiting'],
    archive: ['已归档', 'Archive'],
    empty: ['没有要处理的事', 'Nothing is waiting'],
    emptyHint: [
      '验收时没定下来的设定、改稿后需要核对的记忆、改设定牵动的段落，都会列在这里。',
      'Proposals left undecided at an accept, memory that an edit has put in doubt, and passages that a changed fact touches all come here.',
    ],
    noArchive: ['还没有归档', 'Nothing is archived yet'],
    noArchiveHint: [
      '记下的、没要的和过期的建议，以及核对完的清单，会留在这里。',
      'Decided and expired proposals are kept here, and so are finished checklists.',
    ],
    older: ['更早的', 'Older'],
    proposals: ['还没定的建议', 'Undecided proposals'],
    confirm: ['记住所选', 'Remember the ticked'],
    risk: { low: ['稳妥', 'low risk'], medium: ['看一眼', 'worth a look'], high: ['要紧', 'high risk'] },
    state: {
      pending: ['待定', 'waiting'],
      confirmed: ['已记住', 'remembered'],
      declined: ['没要', 'declined'],
      expired: ['已过期', 'expired'],
    },
    flagged: ['改稿后需要核对的', 'Put in doubt by edits'],
    why: {
      quote: {
        check: [
          '这句话或它所在的段落改过。目前仍会交给模型。',
          'The quote or its paragraph has changed. Models are still told.',
        ],
        stale: [
          '正文里已经没有这句话。在你确认之前，不会交给模型。',
          'The quote has left the text. No model is told until you decide.',
        ],
      },
      digest: {
        check: [
          '写下摘要之后，这一章改了不少。目前仍会交给模型。',
          'The chapter has changed a good deal since. Models are still told.',
        ],
        stale: ['这份摘要已经对不上正文，不会交给模型。', 'It no longer describes the chapter, and no model is told.'],
      },
    },
    stillTrue: ['仍然成立', 'Still true'],
    extract: ['让模型重读本章', 'Have the chapter read again'],
    checklists: ['改设定牵动的段落', 'Passages that a changed fact touches'],
    changed: ['原为「{{fact}}」', 'Was: {{fact}}'],
    allDone: ['全部核对完了', 'Tick them all'],
  },
} satisfies Phrases
