package embedding

// unrelatedDescriptions are invented descriptions on unrelated subjects. They show what cosine a text reaches by chance.
var unrelatedDescriptions = []string{
	"lesson planner: Plan a school lesson with exercises. Use when preparing a class.",
	"printer driver: Install and configure the driver of a network printer.",
	"stock counter: Count the goods in a warehouse, and report what is missing.",
	"font subsetter: Remove unused glyphs from a font. Use when its file is too large.",
	"lease reader: Review a rental agreement, and list the tenant's duties.",
	"sensor calibrator: Analyze a sensor's readings, and correct its drift.",
	"event host: Organize a conference's schedule, rooms and speakers.",
	"parser generator: Generate a parser from a grammar. Use when the user defines a syntax.",
}

// Probe is an embedding vector together with its usual cosine similarity to unrelated texts. Correcting for that chance
// level makes similarities comparable between models.
type Probe struct {
	vector Vector
	chance float64
}

// Probe measures the cosine similarity between a vector and a fixed set of unrelated descriptions. That chance level
// differs by model and by text, and a small project has too few items to estimate it.
func (s *Embeddings) Probe(vector Vector) Probe {
	p := Probe{vector: vector}
	for _, description := range unrelatedDescriptions {
		p.chance += Cosine(vector, s.Encode(description)) / float64(len(unrelatedDescriptions))
	}
	return p
}

// Closeness returns the similarity to another vector, scaled so that an unrelated text gives about 0 and an identical text gives 1.
func (p Probe) Closeness(other Vector) float64 {
	return (Cosine(p.vector, other) - p.chance) / max(1-p.chance, 1e-6)
}
