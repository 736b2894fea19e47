package index

// Progress tells how far indexing has come.
type Progress struct {
	// Read is true once there is a snapshot, and Ready once search covers it.
	Read  bool `json:"read"`
	Ready bool `json:"ready"`
	// Done and Total count repositories, and once those are read, documents.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Version rises whenever answers may change, as with each new snapshot, and across restarts too.
	Version int `json:"version"`
	// Notice describes a problem that does not belong to a single repository.
	Notice string `json:"notice,omitempty"`
	// Meaning is MeaningOff, MeaningIndexing or MeaningReady.
	Meaning string `json:"meaning"`
	// VectorsDone and VectorsTotal count the vectors that have to be computed since the last change.
	VectorsDone  int `json:"vectorsDone,omitempty"`
	VectorsTotal int `json:"vectorsTotal,omitempty"`
	// ModelError says why the model cannot be used. Meaning is then off.
	ModelError string `json:"modelError,omitempty"`
	// ModelDeclined is true if the user has turned matching by meaning off.
	ModelDeclined bool `json:"modelDeclined,omitempty"`
}

// WantsModel tells whether to suggest a model: there is none, and the user has not turned it off.
func (p Progress) WantsModel() bool {
	return p.Meaning == MeaningOff && p.ModelError == "" && !p.ModelDeclined
}

// The states of matching by meaning.
const (
	MeaningOff      = "off"      // there is no model
	MeaningIndexing = "indexing" // some vectors are still to be made
	MeaningReady    = "ready"
)
