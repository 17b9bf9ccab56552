import type { Phrases } from './phrases'

/** Changes to the book's structure and text, and taking them back. */
export const editPhrases = {
  edits: {
    title: ['撤销对书稿的改动…', 'Undo a change to the book…'],
    hint: [
      '拆分、合并、移动、删除、替换、改名和导入都列在这里，重启后也还在。撤销时，之后写的内容会保留。',
      'Splits, merges, moves, deletions, replacements, renames and imports are listed here, also after a restart. An undo keeps what you have written since.',
    ],
    empty: ['没有可撤销的改动。', 'There is nothing to undo.'],
    kinds: {
      split: ['拆分“{{first}}”', 'Split “{{first}}”'],
      merge: ['把“{{second}}”并入“{{first}}”', 'Merged “{{second}}” into “{{first}}”'],
      move: ['移动“{{first}}”', 'Moved “{{first}}”'],
      moveVolume: ['移动分卷“{{first}}”', 'Moved the volume “{{first}}”'],
      trash: ['把“{{first}}”移到废纸篓', 'Moved “{{first}}” to the trash'],
      dissolve: ['取消分卷“{{first}}”', 'Removed the volume “{{first}}”'],
      replace: [
        '把“{{first}}”替换为“{{second}}”，{{count, number}} 处',
        'Replaced “{{first}}” with “{{second}}” in {{count, number}} places',
        'Replaced “{{first}}” with “{{second}}” in one place',
      ],
      rename: [
        '把“{{first}}”改名为“{{second}}”，{{count, number}} 处',
        'Renamed “{{first}}” to “{{second}}” in {{count, number}} places',
        'Renamed “{{first}}” to “{{second}}” in one place',
      ],
      import: [
        '导入“{{first}}”，{{count, number}} 章',
        'Imported {{count, number}} chapters from “{{first}}”',
        'Imported one chapter from “{{first}}”',
      ],
    },
    merged: ['已把下一章并入这一章。', 'The next chapter is now part of this one.'],
    undone: {
      all: ['已撤销。', 'Undone.'],
      part: ['只撤销了一部分', 'Only partly undone'],
      nothing: ['没有撤销', 'Nothing was undone'],
    },
    again: ['处理完下面这些，可以再撤销一次。', 'Once these are dealt with, you can undo it again.'],
    why: {
      edited: ['之后改过，保持原样', 'Edited since, and left as it is'],
      published: ['已发布，要先解锁', 'Published: unlock it first'],
      trashed: ['在废纸篓里，要先放回', 'In the trash: put it back first'],
      moved: ['之后位置变了，要先移回去', 'The order has changed since: undo that first'],
      reshaped: ['之后又拆分或合并过，要先撤销那一次', 'Split or merged since: undo that first'],
      name_taken: ['旧名字已被另一个条目占用', 'Another entry has the old name now'],
    },
  },
  places: {
    words: ['按前后的字词', 'By surrounding word'],
    asName: ['用作名字的', 'Where it is the name'],
    otherWords: ['像是别的词的', 'Where it seems to be another word'],
    some: ['{{total, number}} 处中的 {{count, number}} 处', '{{count, number}} of {{total, number}}'],
    show: ['逐处查看“{{word}}”', 'Show each place of “{{word}}”'],
    hint: [
      '不想改的取消勾选，可按字词、按章，也可逐处选。之后可以一次撤销。',
      'Untick what should stay: a word, a chapter or one place. One undo takes it all back.',
    ],
    renameHint: [
      '正文、细纲和设定一起改，别名不动。像是别的词的地方默认不改。可以撤销。',
      'Text, beats and bible change together; its other names do not. Places that seem to be another word start unticked. It can be undone.',
    ],
    willChange: ['将改动 {{count, number}} 处。', '{{count, number}} places will change.', 'One place will change.'],
    renamed: ['已改名，共 {{count, number}} 处。', 'Renamed in {{count, number}} places.', 'Renamed in one place.'],
  },
} satisfies Phrases
