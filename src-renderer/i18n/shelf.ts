import type { Phrases } from './phrases'

export const shelfPhrases = {
  shelf: {
    empty: ['参考书架还空着', 'The shelf is empty'],
    hint: [
      '参考书和资料导入一次，各部作品都能用。勾上“交给模型”，与细纲相关的几段会注明出处、随章发送；它们不会变成本书的设定。',
      'Import a reference once and use it in any work. If it is sent to models, a few passages that match the beats go with a chapter, with their source. They never become facts of your book.',
    ],
    kind: { book: ['书', 'Book'], note: ['资料', 'Note'] },
    flag: { shown: ['可翻阅', 'Shown'], searchable: ['可搜索', 'Searchable'], sent: ['交给模型', 'Sent to models'] },
    pattern: { opening: ['开篇', 'opening'], hook: ['钩子', 'hook'], payoff: ['兑现', 'payoff'] },
    bound: ['用于本书', 'Used in this work'],
    writeNote: ['写一则资料', 'Write a note'],
    known: ['参考书架上已有“{{name}}”的内容。', 'The shelf already has the text of “{{name}}”.'],
    search: ['在参考书里找', 'Search the references'],
    noHits: ['可搜索的参考书里没有找到。', 'Nothing was found in the searchable references.'],
    read: ['翻阅', 'Read'],
    section: ['章节', 'Chapter'],
    newVersion: ['导入新版本…', 'Import a new version…'],
    remove: ['从参考书架拿走', 'Take off the shelf'],
    removed: ['《{{title}}》已从参考书架拿走，所有作品都不再用它。', '“{{title}}” is off the shelf, for every work.'],
    study: ['拆书…', 'Take it apart…'],
    allowFirst: [
      '拆书要把原文发给模型。先勾上“交给模型”。',
      'This sends its text to a model. Tick “Sent to models” first.',
    ],
    studyHint: [
      '模型逐章读《{{title}}》，找出开篇、钩子和兑现的写法，每条都附原文。',
      'A model reads “{{title}}” chapter by chapter for its openings, hooks and payoffs, and quotes each.',
    ],
    patterns: ['写法', 'Patterns of craft'],
    patternsHint: [
      '在参考书的“⋯”菜单里拆书，得来的写法列在这里。留下的，可以在“章节”里展开某一章选用；模型只读到方法，读不到原文。',
      'Take a book apart from its menu, and its patterns are listed here. Unfold a chapter under Chapters to choose among those that you keep. A model gets the method, never the quote.',
    ],
    method: ['怎么做', 'Method'],
    keep: ['留下', 'Keep'],
    drop: ['不要', 'Decline'],
    forChapter: ['这一章借鉴的写法', 'Patterns for this chapter'],
  },
} satisfies Phrases
