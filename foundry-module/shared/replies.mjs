// Written by `python schemas/generate.py`, from the service's own types. Do not edit.

/**
 * @typedef {object} Ack
 * @property {string} id
 * @property {number} seq
 * @property {"ack"} type
 */

/**
 * @typedef {object} Actor
 * @property {number | null} along
 * @property {number} colour
 * @property {number} danger
 * @property {string} id
 * @property {string} initials
 * @property {string} name
 * @property {boolean} peril
 * @property {string} short
 * @property {string} standing
 * @property {string} state
 * @property {string} tag
 */

/**
 * @typedef {object} Answer
 * @property {Array<EventData>} events
 * @property {Answer} [public]
 * @property {number} seq
 * @property {View} view
 */

/**
 * @typedef {object} Banner
 * @property {string} detail
 * @property {string} flavour
 * @property {string} look
 * @property {boolean} major
 * @property {string} title
 * @property {number} weight
 */

/**
 * @typedef {object} Bargain
 * @property {Banner} banner
 * @property {string} who
 */

/**
 * @typedef {object} Button
 * @property {Record<string, any>} [body]
 * @property {Record<string, any>} [command]
 * @property {string} [group]
 * @property {string} [hint]
 * @property {Array<Input>} [inputs]
 * @property {string} label
 * @property {string} [need]
 * @property {string} [note]
 * @property {string} [odds]
 * @property {string} [offered]
 * @property {string} [operation]
 * @property {boolean} [rare]
 * @property {string} [sent]
 * @property {string} [skill]
 * @property {string} [submit]
 * @property {string} [warning]
 */

/**
 * @typedef {object} Card
 * @property {Array<Button>} buttons
 * @property {Record<string, string>} [captors]
 * @property {string} chase
 * @property {Array<Array<string>>} [fights]
 * @property {string} id
 * @property {string} language
 * @property {boolean} live
 * @property {string} [odds]
 * @property {Array<number>} order
 * @property {Array<PursuerData>} pursuers
 * @property {Array<Row>} rows
 * @property {Scene} [scene]
 * @property {Array<EventData>} story
 * @property {string} subtitle
 * @property {Array<string>} [summary]
 * @property {string} title
 * @property {Track | null} track
 * @property {string} waiting
 */

/**
 * @typedef {object} Cards
 * @property {Array<Card>} cards
 * @property {boolean} elsewhere
 * @property {Array<string>} undone
 */

/**
 * @typedef {object} Carried
 * @property {string} id
 * @property {string} name
 * @property {number} slots
 */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, Record<string, any>>} blanks
 * @property {Input} hazards
 * @property {Record<string, Array<Listed>>} listed
 * @property {Array<OfferedParty>} parties
 * @property {Record<string, PlaceForms>} places
 * @property {Array<RulesetForm>} rulesets
 * @property {Input} scenery
 */

/**
 * @typedef {object} ChaseData
 * @property {number} [at]
 * @property {number} [distance]
 * @property {boolean} [hunted]
 * @property {string} id
 * @property {Array<LeftBehind>} [left_behind]
 * @property {number | null} [needed]
 * @property {Array<string>} [obstacles]
 * @property {number | null} [others]
 * @property {"lost" | "won" | null} [outcome]
 * @property {boolean} over
 * @property {number} [points]
 * @property {Array<PursuerData>} pursuers
 * @property {number} round
 * @property {string} ruleset
 * @property {Array<RunnerData>} runners
 * @property {string} [stance]
 * @property {number} [target]
 * @property {number} [travelled]
 * @property {number} [tricks]
 * @property {number} [turn]
 */

/**
 * @typedef {object} Checked
 * @property {FieldFault | null} field
 * @property {Array<Array<string>>} outlines
 * @property {string} problem
 * @property {Array<string>} stakes
 */

/**
 * @typedef {object} Checkup
 * @property {Array<Finding>} findings
 * @property {string} version
 */

/**
 * @typedef {object} Choice
 * @property {string} [group]
 * @property {string} label
 * @property {any} value
 * @property {number} [weight]
 */

/**
 * @typedef {object} Chosen
 * @property {string | null} name
 */

/** @typedef {"already_acted" | "bad_code" | "bad_dice" | "bad_key" | "chase_over" | "chase_running" | "forbidden" | "id_reused" | "internal" | "invalid" | "name_taken" | "no_chase" | "not_allowed" | "not_found" | "nothing_to_undo" | "over_limit" | "stale" | "storage" | "too_fast" | "too_large" | "unknown_participant" | "wrong_method"} Code */

/**
 * @typedef {object} Condition
 * @property {Array<Lack>} [lacks]
 * @property {Record<string, string>} [lasting]
 * @property {number} [stamina]
 * @property {string} [winded]
 */

/**
 * @typedef {object} Desk
 * @property {Array<Button>} buttons
 * @property {Fight} [fight]
 * @property {string} [map]
 * @property {Array<string>} notes
 * @property {Array<string>} secrets
 * @property {Array<Button>} tools
 */

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} text
 */

/**
 * @typedef {object} Draft
 * @property {Record<string, string | null>} [actors]
 * @property {Array<Button>} buttons
 * @property {Array<Record<string, any>>} [characters]
 * @property {Record<string, Condition>} [conditions]
 * @property {string} [follows]
 * @property {Array<Poster>} gallery
 * @property {Record<string, Grounds>} grounds
 * @property {Array<string>} notes
 * @property {Offer} [offer]
 * @property {Array<Record<string, any>>} parties
 * @property {Array<Record<string, any>>} presets
 * @property {Record<string, string>} revisions
 * @property {Record<string, string>} rules_by_side
 * @property {Array<RulesetForm>} rulesets
 * @property {Array<Record<string, any>>} [samples]
 * @property {Record<string, any>} setup
 * @property {Record<string, Record<string, Source>>} [sources]
 */

/**
 * @typedef {object} Error
 * @property {Code} code
 * @property {FieldFault} [field]
 * @property {string} message
 */

/**
 * @typedef {object} EventData
 * @property {Banner} [banner]
 * @property {number} [change]
 * @property {boolean} [climax]
 * @property {number} [damage]
 * @property {number} [gap]
 * @property {number} [hp]
 * @property {string} [idea]
 * @property {Array<string>} [items]
 * @property {string} [name]
 * @property {boolean} [replayed]
 * @property {Array<RollData>} [rolls]
 * @property {number} [round]
 * @property {boolean} [secret]
 * @property {number} [seq]
 * @property {number} [shortfall]
 * @property {number} [stamina]
 * @property {number} [step]
 * @property {string} [tale]
 * @property {string} [text]
 * @property {string} [title]
 * @property {"bad" | "dire" | "good"} [tone]
 * @property {string} type
 * @property {boolean} [typed]
 * @property {string} [who]
 */

/**
 * @typedef {object} Export
 * @property {Download} file
 */

/**
 * @typedef {object} FieldFault
 * @property {Array<string | number>} path
 * @property {string} problem
 */

/**
 * @typedef {object} Fight
 * @property {string} names
 * @property {Array<Figure>} who
 */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {string | null} image
 * @property {string} name
 * @property {string | null} ref
 */

/**
 * @typedef {object} Finding
 * @property {"install" | "mend"} [remedy]
 * @property {string} text
 * @property {"note" | "ok" | "problem"} verdict
 */

/**
 * @typedef {object} Forecast
 * @property {Record<string, string>} chances
 * @property {Array<string>} lines
 * @property {Array<string>} notes
 */

/**
 * @typedef {object} Foundry
 * @property {string} address
 * @property {string | null} code
 * @property {number} paired
 * @property {boolean} usual
 * @property {Array<string>} worlds
 */

/**
 * @typedef {object} Ground
 * @property {string} label
 * @property {string} terrain
 * @property {string} value
 */

/**
 * @typedef {object} Grounds
 * @property {Array<Ground>} choices
 * @property {string} option
 */

/**
 * @typedef {object} Health
 * @property {"pursuit"} service
 * @property {string} version
 */

/**
 * @typedef {object} Imported
 * @property {string} id
 * @property {string} message
 */

/**
 * @typedef {object} Input
 * @property {string} [among]
 * @property {string} [blank]
 * @property {Array<Choice>} [choices]
 * @property {string} [counts]
 * @property {string} [hint]
 * @property {string} [idea_of]
 * @property {boolean} [ids]
 * @property {Array<Input>} [inputs]
 * @property {"bonuses" | "choice" | "faces" | "file" | "hazards" | "lines" | "list" | "many" | "number" | "summary" | "text" | "toggle" | "words"} kind
 * @property {Array<Record<string, any>>} [known]
 * @property {string} label
 * @property {number} [max]
 * @property {number} [min]
 * @property {Record<string, string>} [names]
 * @property {number} [need]
 * @property {boolean} [nullable]
 * @property {Array<string>} path
 * @property {boolean} [rare]
 * @property {number} [rolled]
 * @property {boolean} [secret]
 * @property {any} [value]
 */

/**
 * @typedef {object} Installation
 * @property {"current" | "different" | "missing" | "no_foundry"} state
 * @property {string} text
 */

/**
 * @typedef {object} Keep
 * @property {Record<string, any>} changes
 * @property {string} id
 * @property {string} item
 * @property {string} tag
 * @property {boolean} used
 */

/**
 * @typedef {object} Kept
 * @property {string} message
 * @property {string} name
 */

/**
 * @typedef {object} Key
 * @property {string} id
 * @property {string} key
 * @property {number} made
 * @property {string} role
 * @property {Array<string>} who
 */

/**
 * @typedef {object} Keys
 * @property {Array<Key>} keys
 */

/**
 * @typedef {object} Lack
 * @property {string} field
 * @property {Button} restore
 * @property {string} text
 */

/**
 * @typedef {object} Lane
 * @property {Side | null} chaser
 * @property {string} name
 * @property {Side | null} quarry
 * @property {Array<Signpost>} ways
 * @property {Array<string>} who
 */

/**
 * @typedef {object} LeftBehind
 * @property {string} id
 * @property {string} name
 * @property {string} owner
 * @property {number} round
 * @property {number} slots
 * @property {boolean} uncharted
 */

/**
 * @typedef {object} Link
 * @property {string} id
 * @property {string} path
 */

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} note
 * @property {boolean} own
 */

/**
 * @typedef {object} ListedTable
 * @property {string} console
 * @property {string} id
 * @property {string} name
 */

/**
 * @typedef {object} MapArrow
 * @property {"deck" | "taken" | "way"} kind
 * @property {string} name
 * @property {Array<Array<number>>} points
 */

/**
 * @typedef {object} MapBox
 * @property {number} height
 * @property {string | null} id
 * @property {"dead_end" | "deck" | "drawn" | "place" | "safe"} kind
 * @property {Array<MapLabel>} labels
 * @property {string} name
 * @property {string} note
 * @property {boolean} reached
 * @property {Array<MappedWay>} ways
 * @property {number} width
 * @property {number} x
 * @property {number} y
 */

/**
 * @typedef {object} MapLabel
 * @property {"foes" | "waiting" | "ways" | "who"} kind
 * @property {number} lines
 * @property {string} text
 */

/**
 * @typedef {object} MapWarning
 * @property {string} kind
 * @property {string | null} place
 * @property {string} text
 */

/**
 * @typedef {object} MappedWay
 * @property {string} leads
 * @property {string} name
 * @property {string | null} to
 */

/**
 * @typedef {object} Mark
 * @property {number} along
 * @property {string} label
 * @property {string} state
 */

/**
 * @typedef {object} Members
 * @property {Array<Array<string> | null>} members
 */

/**
 * @typedef {object} Meter
 * @property {string} label
 * @property {number} max
 * @property {string} [text]
 * @property {number} value
 */

/**
 * @typedef {object} Notice
 * @property {string} message
 */

/**
 * @typedef {object} Offer
 * @property {string} ruleset
 * @property {string} text
 */

/**
 * @typedef {object} OfferedParty
 * @property {string} label
 * @property {Array<Record<string, any>>} members
 * @property {string} note
 */

/**
 * @typedef {object} OpenWay
 * @property {number} branch
 * @property {string} id
 * @property {string} name
 * @property {string} note
 * @property {Array<string>} who
 */

/**
 * @typedef {object} Opened
 * @property {Record<string, any>} entry
 * @property {Revision | null} revision
 */

/**
 * @typedef {object} Outcome
 * @property {Array<Input>} inputs
 * @property {string} label
 * @property {boolean} rolled
 * @property {boolean} [unrolled]
 */

/**
 * @typedef {object} Overlay
 * @property {boolean} hidden
 * @property {string} layout
 * @property {boolean} metres
 * @property {string} notice
 * @property {"chase" | "ending" | "hidden" | "nothing" | "sample"} on_air
 * @property {string} sample
 * @property {number} scale
 * @property {string} silhouette
 * @property {boolean} sound
 * @property {string} terrain
 * @property {string} theme
 */

/**
 * @typedef {object} OwedChase
 * @property {boolean} dismissible
 * @property {string} id
 * @property {Array<string>} lines
 * @property {string} title
 */

/**
 * @typedef {object} Paired
 * @property {string} key
 * @property {string} name
 * @property {string} table
 * @property {"paired"} type
 */

/**
 * @typedef {object} PairingCode
 * @property {string} code
 * @property {number} minutes
 */

/**
 * @typedef {object} Panel
 * @property {Array<Button>} buttons
 * @property {Array<Input>} [inputs]
 * @property {Array<string>} notes
 * @property {string} title
 */

/**
 * @typedef {object} PartyPart
 * @property {string} behind
 * @property {Array<string>} foes
 * @property {string} id
 * @property {string} name
 * @property {Array<string>} [pictured]
 * @property {string} text
 * @property {Array<string>} trail
 * @property {Array<OpenWay>} ways
 * @property {Array<string>} who
 */

/**
 * @typedef {object} Phones
 * @property {boolean} on
 * @property {boolean} switchable
 * @property {string} text
 */

/**
 * @typedef {object} Pile
 * @property {Record<string, any>} changes
 * @property {string} id
 * @property {string} name
 * @property {string} tag
 * @property {string} type
 */

/**
 * @typedef {object} PlaceForms
 * @property {Array<Input>} extras
 * @property {boolean} forks
 * @property {Array<string>} leading
 * @property {number} max_ways
 * @property {Record<string, any>} new_finale
 * @property {Record<string, any>} new_place
 * @property {Record<string, any>} new_safe_place
 * @property {Record<string, any>} new_way
 * @property {Array<Outcome>} outcomes
 * @property {Record<string, Input>} place
 * @property {Array<Choice>} skills
 * @property {Array<Stakes>} stakes
 * @property {Record<string, Input>} way
 * @property {Record<string, string>} words
 */

/**
 * @typedef {object} Player
 * @property {Array<string>} keys
 * @property {string} name
 * @property {Array<string>} who
 */

/**
 * @typedef {object} PlayerLink
 * @property {string} id
 * @property {string} qr
 * @property {string} url
 */

/**
 * @typedef {object} Players
 * @property {Array<Player>} players
 * @property {boolean} reachable
 */

/**
 * @typedef {object} Pong
 * @property {"pong"} type
 */

/**
 * @typedef {object} Poster
 * @property {number} count
 * @property {string} game
 * @property {boolean} hunt
 * @property {string} kind
 * @property {string} length
 * @property {string} name
 * @property {boolean} own
 * @property {string} pitch
 * @property {string | null} silhouette
 * @property {string} terrain
 */

/**
 * @typedef {object} PrintedChase
 * @property {Array<string>} left_out
 * @property {Array<string>} notes
 * @property {Record<string, any>} preset
 */

/**
 * @typedef {object} PrintedChases
 * @property {Array<PrintedChase>} chases
 */

/**
 * @typedef {object} PrintedReading
 * @property {string | null} id
 */

/**
 * @typedef {object} PursuerData
 * @property {Array<string>} [actions]
 * @property {string} [badge]
 * @property {number} [constitution]
 * @property {number} [dashes]
 * @property {string | null} [dragging]
 * @property {number} [exhaustion]
 * @property {number} [failures]
 * @property {number} [feet]
 * @property {number} [gap]
 * @property {number} [hp]
 * @property {string} id
 * @property {string | null} image
 * @property {Array<Carried>} [items]
 * @property {string} name
 * @property {string} [place]
 * @property {string | null} ref
 * @property {number} [rerolls]
 * @property {number} [shortfall]
 * @property {string} [silhouette]
 * @property {number} [slots]
 * @property {number} [speed]
 * @property {number} [stamina]
 * @property {string} [status]
 */

/**
 * @typedef {object} Reading
 * @property {Array<string>} notes
 * @property {Record<string, any>} participant
 * @property {string} side
 * @property {Record<string, Source>} sources
 */

/**
 * @typedef {object} Recap
 * @property {string} chase
 * @property {Download} file
 * @property {Array<Section>} sections
 * @property {string} title
 */

/**
 * @typedef {object} Reclaim
 * @property {string} holder
 * @property {string} id
 */

/**
 * @typedef {object} Refusal
 * @property {Error} error
 */

/**
 * @typedef {object} Refused
 * @property {Error} error
 * @property {string | null} id
 * @property {"refused"} type
 */

/**
 * @typedef {object} Restore
 * @property {Record<string, any>} changes
 * @property {string | null} holder
 * @property {string} id
 * @property {string} item
 */

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {Record<string, any>} result
 * @property {"result"} type
 */

/**
 * @typedef {object} Revision
 * @property {string} digest
 * @property {string} name
 */

/**
 * @typedef {object} RollData
 * @property {boolean} [dropped]
 * @property {Array<number>} faces
 * @property {number} modifier
 * @property {string} name
 * @property {number} sides
 * @property {number} total
 */

/**
 * @typedef {object} RouteMap
 * @property {number} height
 * @property {Array<MapBox>} places
 * @property {Array<MapWarning>} warnings
 * @property {Array<MapArrow>} ways
 * @property {number} width
 */

/**
 * @typedef {object} Row
 * @property {string} badge
 * @property {Array<Button>} buttons
 * @property {string} [carried_by]
 * @property {number} [danger]
 * @property {string} id
 * @property {string | null} image
 * @property {Array<Input>} [inputs]
 * @property {Meter} [meter]
 * @property {string} name
 * @property {string} note
 * @property {string} [odds]
 * @property {string} [odds_note]
 * @property {number} [place]
 * @property {string} [prompt]
 * @property {string | null} ref
 * @property {number} [shortfall]
 * @property {string} standing
 * @property {string} status
 * @property {Array<Button>} [tools]
 * @property {boolean} waiting
 */

/**
 * @typedef {object} RulesetForm
 * @property {string} name
 * @property {Array<Input>} options
 * @property {"pursuers" | "runners"} party
 * @property {Array<Input>} pursuers
 * @property {Array<Input>} runners
 * @property {Record<string, any>} [settled]
 * @property {Record<string, Record<string, any>>} [stances]
 * @property {string} title
 * @property {string | null} tunes
 * @property {Input | null} tuning
 */

/**
 * @typedef {object} RunnerData
 * @property {Array<string>} actions
 * @property {number} [constitution]
 * @property {number} [dashes]
 * @property {string | null} [dragging]
 * @property {number} [exhaustion]
 * @property {number} [failures]
 * @property {number} [feet]
 * @property {number} [gap]
 * @property {number} [hp]
 * @property {string} id
 * @property {string | null} image
 * @property {Array<Carried>} [items]
 * @property {string} name
 * @property {string} [place]
 * @property {string | null} ref
 * @property {number} [rerolls]
 * @property {number} [shortfall]
 * @property {number} [slots]
 * @property {number} [speed]
 * @property {number} [stamina]
 * @property {string} status
 */

/**
 * @typedef {object} SavedEntry
 * @property {string} message
 * @property {Revision | null} revision
 */

/**
 * @typedef {object} Scene
 * @property {Array<Bargain>} bargains
 * @property {Array<Actor>} cast
 * @property {number} danger
 * @property {boolean} hunt
 * @property {Array<Lane>} lanes
 * @property {Array<Mark>} marks
 * @property {string} mood
 * @property {string} region
 * @property {string} summary
 * @property {string} terrain
 * @property {Array<TrailStep>} trail
 * @property {string} where
 */

/**
 * @typedef {object} Section
 * @property {Array<string>} lines
 * @property {string} title
 */

/**
 * @typedef {object} SheetOwner
 * @property {string} id
 * @property {string} ref
 */

/**
 * @typedef {object} SheetWrite
 * @property {string} id
 * @property {string} ref
 * @property {Writes} steps
 */

/**
 * @typedef {object} SheetsOwed
 * @property {Array<OwedChase>} chases
 * @property {Array<string>} owed
 * @property {Array<SheetWrite>} writes
 */

/**
 * @typedef {object} Side
 * @property {number} along
 * @property {boolean} caught
 * @property {number} count
 * @property {string} label
 * @property {number} near
 * @property {Array<string>} pictured
 * @property {string} silhouette
 */

/**
 * @typedef {object} Signpost
 * @property {boolean} apart
 * @property {string} name
 * @property {string} note
 * @property {Array<string>} who
 */

/**
 * @typedef {object} Snapshot
 * @property {number} seq
 * @property {View} view
 */

/**
 * @typedef {object} Source
 * @property {boolean} assumed
 * @property {Record<string, any>} [by_rules]
 * @property {string} text
 * @property {boolean} typed
 */

/**
 * @typedef {object} Stakes
 * @property {Record<string, any>} check
 * @property {string} label
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {TableKeys} keys
 */

/**
 * @typedef {object} TableKeys
 * @property {string} overlay
 * @property {string} referee
 */

/**
 * @typedef {object} TableSettings
 * @property {string} message
 * @property {Record<string, any>} settings
 */

/**
 * @typedef {object} Tables
 * @property {Array<ListedTable>} tables
 */

/**
 * @typedef {object} Track
 * @property {number} [feet]
 * @property {string} goal
 * @property {string} [heroes]
 * @property {"course" | "gap" | "obstacles" | "road" | "target"} kind
 * @property {number} length
 * @property {Meter} [meter]
 * @property {Record<string, number>} [others]
 * @property {Array<PartyPart>} [parts]
 * @property {Array<string>} [steps]
 * @property {string} [summary]
 * @property {string} [terrain]
 * @property {boolean} [together]
 */

/**
 * @typedef {object} TrailStep
 * @property {boolean} here
 * @property {string} name
 * @property {Array<TrailStep>} next
 */

/**
 * @typedef {object} Trouble
 * @property {string} [console]
 * @property {Array<string>} lines
 * @property {string} title
 * @property {Array<WayOn>} ways
 */

/**
 * @typedef {object} Tuned
 * @property {Record<string, string>} chances
 * @property {Array<string>} lines
 * @property {Array<string>} notes
 * @property {Record<string, any>} options
 * @property {string} text
 */

/**
 * @typedef {object} Update
 * @property {Array<EventData>} events
 * @property {Answer} [public]
 * @property {number} seq
 * @property {"update"} type
 * @property {View} view
 * @property {Welcome} [welcome]
 */

/**
 * @typedef {object} View
 * @property {Array<Card>} cards
 * @property {ChaseData | null} chase
 * @property {Desk} [desk]
 * @property {string} language
 * @property {string} [notice]
 * @property {Overlay} overlay
 */

/**
 * @typedef {object} Wants
 * @property {Array<string>} actor
 * @property {Array<SheetOwner>} cast
 * @property {Array<string>} item
 * @property {Array<string>} settings
 */

/**
 * @typedef {object} WayOn
 * @property {string} action
 * @property {string} label
 */

/**
 * @typedef {object} Welcome
 * @property {Array<string>} names
 * @property {string} table
 * @property {string} version
 * @property {Array<string>} who
 */

/**
 * @typedef {object} Writes
 * @property {Record<string, any>} actor
 * @property {boolean} darken
 * @property {Array<string>} delete
 * @property {Array<string>} discard
 * @property {Array<Record<string, any>>} items
 * @property {Array<Keep>} keep
 * @property {string} ledger
 * @property {Array<Pile>} pile
 * @property {Array<Reclaim>} reclaim
 * @property {Array<Restore>} restore
 */

export {};
