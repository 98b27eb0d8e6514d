# yaml-language-server: $schema=../_schema/descriptor.json
id: 495717
description: Everyday questions and answers, as chat messages.
license: cc0-1.0

crawled:
  version: 1
  root: examples
  path: examples/language/sft/everyday-questions
  kind: jsonl
  status: active
  samples: 107
  samples_basis: exact
  size: 33067
  files: 2
  splits:
    train: 93
    valid: 14
  first_seen: 2026-12-25T06:17:24Z
  registered: 2026-12-25T06:17:24Z
  modified: 2026-12-25T15:01:03Z
  fingerprint: a1dbe716a6b1714e
  history:
    - {at: 2026-12-25T06:17:24Z, event: added, samples: 102, size: 31744}
    - {at: 2026-12-25T15:02:29Z, event: grown, samples: 107, size: 33067}
  unit: row
  fields:
    - {name: id, type: text, stats: {sampled: 107, measure: length, min: 10, max: 10}}
    - {name: messages, type: list, fields: [{name: role, type: text}, {name: content, type: text}], stats: {sampled: 107, measure: length, min: 2, max: 5, mean: 3.20561, histogram: [40, 21, 30, 16], span: [2, 5]}}
    - {name: source, type: text, stats: {sampled: 107, top: [[forum, 43], [helpdesk, 36], [tutor, 28]], distinct: 3}}
    - {name: turns, type: int, stats: {sampled: 107, min: 1, max: 2, mean: 1.42991, histogram: [61, 46], span: [1, 2], top: [[1, 61], [2, 46]], distinct: 2}}
  tree: [train.jsonl, valid.jsonl]
  load:
    code: |-
      from datasets import load_dataset


      def load(files):
          return load_dataset("json", data_files=files, split="train")


      # dataset[split]
      dataset = {
          "train": load("examples/language/sft/everyday-questions/train.jsonl"),
          "valid": load("examples/language/sft/everyday-questions/valid.jsonl"),
      }
    files: {includes: [train.jsonl, valid.jsonl], media_type: application/jsonlines, records: columns}
  sample_rows:
    - {id: chat-06337, messages: [{role: system, content: "You are a friendly, brief assistant."}, {role: user, content: "What should I pack for a day hike?"}, {role: assistant, content: "Water, a warm layer, a map and more snacks than you expect to eat."}, {role: user, content: "A crate holds 5 pears. How many are in 7 crates?"}, {role: assistant, content: "5 × 7 = 35 pears."}], source: tutor, turns: 2}
    - {id: chat-06338, messages: [{role: user, content: "A crate holds 15 pears. How many are in 10 crates?"}, {role: assistant, content: "15 × 10 = 150 pears."}], source: forum, turns: 1}
    - {id: chat-06339, messages: [{role: system, content: "You are a friendly, brief assistant."}, {role: user, content: "一周有几天？"}, {role: assistant, content: "一周有七天。"}, {role: user, content: "Why is the evening sky red?"}, {role: assistant, content: "Low sunlight crosses more air, which scatters most of the blue away."}], source: helpdesk, turns: 2}
    - {id: chat-06340, messages: [{role: system, content: "You are a friendly, brief assistant."}, {role: user, content: "Why does bread need to rest?"}, {role: assistant, content: Resting lets the gluten relax and gives the yeast time to work.}], source: forum, turns: 1}
    - {id: chat-06341, messages: [{role: user, content: "How do I keep basil alive indoors?"}, {role: assistant, content: Give it a bright window and water it when the top soil feels dry.}], source: tutor, turns: 1}
    - {id: chat-06483, messages: [{role: system, content: "You are a friendly, brief assistant."}, {role: user, content: "Why does bread need to rest?"}, {role: assistant, content: Resting lets the gluten relax and gives the yeast time to work.}], source: helpdesk, turns: 1}
    - {id: chat-06484, messages: [{role: user, content: "一周有几天？"}, {role: assistant, content: "一周有七天。"}], source: helpdesk, turns: 1}
    - {id: chat-06485, messages: [{role: user, content: "Как заварить зелёный чай?"}, {role: assistant, content: "Залейте листья водой около 80 °C и подождите две минуты."}], source: forum, turns: 1}
    - {id: chat-06486, messages: [{role: user, content: "How do I keep basil alive indoors?"}, {role: assistant, content: Give it a bright window and water it when the top soil feels dry.}], source: tutor, turns: 1}
    - {id: chat-06487, messages: [{role: user, content: "A crate holds 27 pears. How many are in 12 crates?"}, {role: assistant, content: "27 × 12 = 324 pears."}], source: forum, turns: 1}
  sample_origins: [train, train, train, train, train, valid, valid, valid, valid, valid]
  sampled_files:
    - {path: examples/language/sft/everyday-questions/train.jsonl, digest: "29093-9bd883ff4db3"}
    - {path: examples/language/sft/everyday-questions/valid.jsonl, digest: "3974-84268bb5a7bf"}
  profile:
    rows: 107
    words: 2558
    languages: {en: 0.856, ru: 0.122, zh: 0.022}
    basis: exact
    text_fields: [messages.content]
    splits: {train: {rows: 93, words: 2308, languages: {en: 0.888, ru: 0.093, zh: 0.019}}, valid: {rows: 14, words: 250, languages: {en: 0.61, ru: 0.343, zh: 0.046}}}
    distinct_rows: 77
    repeated_rows: 30
    split_leaks:
      - {split: valid, found_in: train, rows: 7}
    overlaps:
      - {id: 588723, rows: 18}
      - {id: 643690, rows: 17}
    benchmarks:
      - {id: 493042, items: 5, of: 20, splits: {train: 5}, at: [17, 31, 48, 60, 74]}
    looked_for:
      - {id: 493042, items: 20}
    fields: {id: {sampled: 107, measure: length, min: 10, max: 10, distinct: 107, profiled: true}, messages: {sampled: 107, measure: length, min: 2, max: 5, mean: 3.20561, histogram: [40, 21, 30, 16], span: [2, 5], quantiles: [2, 2, 3, 4, 5], profiled: true}, messages.role: {sampled: 343, top: [[assistant, 153], [user, 153], [system, 37]], distinct: 3, profiled: true}, messages.content: {sampled: 343, measure: length, min: 6, max: 128, mean: 36.7493, histogram: [47, 119, 62, 39, 49, 22, 2, 2, 0, 1], span: [6, 128], distinct: 101, quantiles: [6, 25, 34, 50, 68], profiled: true}, source: {sampled: 107, top: [[forum, 43], [helpdesk, 36], [tutor, 28]], distinct: 3, profiled: true}, turns: {sampled: 107, min: 1, max: 2, mean: 1.42991, histogram: [61, 46], span: [1, 2], top: [[1, 61], [2, 46]], distinct: 2, quantiles: [1, 1, 1, 2, 2], profiled: true}}
  checksum: "62315c744159ab4a/jsonl/active/107/"
# end of crawled
