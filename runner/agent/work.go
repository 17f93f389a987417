package agent

// Edit is a change to a file that a call makes, or asks to make.
type Edit struct {
	Path     string
	Old, New string
	Created  bool
	Excerpt  bool // the texts are only the part that changes
}

// Todo is an item of the agent's list of what it has to do.
type Todo struct {
	ID     string `json:"id,omitempty"` // the agent's own, if it changes items one by one
	Text   string `json:"text"`
	Status string `json:"status"` // pending, in_progress or completed
}

// Completed is the status of a [Todo] that is done.
const Completed = "completed"

// Question is one that the agent puts to the person, with the answers that it expects.
type Question struct {
	Text     string   `json:"question"`
	Choices  []Choice `json:"options"`
	Multiple bool     `json:"multiSelect"`
}

// Choice is one answer to a [Question].
type Choice struct {
	Label       string `json:"label"`
	Description string `json:"description"`
}
