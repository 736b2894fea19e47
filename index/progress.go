package index

// Progress tells how far indexing has come.
type Progress struct {
	// Read is true once the first snapshot exists. Ready is true once that snapshot is also in the search index.
	Read  bool `json:"read"`
	Ready bool `json:"ready"`
	// Done and Total count repositories while the repositories are being read, and afterwards count documents added to the search index.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Version rises whenever answers may change, as with each new snapshot, and across restarts too.
	Version int `json:"version"`
	// Notice describes a problem that does not belong to a single repository.
	Notice string `json:"notice,omitempty"`
	// Meaning tells whether semantic search is available: MeaningOff, MeaningIndexing or MeaningReady.
	Meaning string `json:"meaning"`
	// VectorsDone and VectorsTotal count the vectors that have to be computed since the last change.
	VectorsDone  int `json:"vectorsDone,omitempty"`
	VectorsTotal int `json:"vectorsTotal,omitempty"`
	// ModelError says why the embedding model cannot be used. Semantic search is then off.
	ModelError string `json:"modelError,omitempty"`
	// ModelDeclined is true if the user has turned semantic search off.
	ModelDeclined bool `json:"modelDeclined,omitempty"`
}

// WantsModel reports whether to suggest installing an embedding model: none is installed, and the user has not declined one.
func (p Progress) WantsModel() bool {
	return p.Meaning == MeaningOff && p.ModelError == "" && !p.ModelDeclined
}

// These are the states of semantic search, which matches by embeddings and not only by words.
const (
	MeaningOff      = "off"      // there is no model
	MeaningIndexing = "indexing" // some vectors are still to be made
	MeaningReady    = "ready"
)
