package model

// Organ is the released name of SkillFile.
//
// Deprecated: Use SkillFile.
type Organ = SkillFile

// Seat is the released name of LoadedItem, and still that of its field in TimedHook.
type Seat = LoadedItem

// Moment is the released name of HookEvent.
//
// Deprecated: Use HookEvent.
type Moment = HookEvent
