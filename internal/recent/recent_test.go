package recent

import "testing"

func TestOnlyWhatIsInUseStays(t *testing.T) {
	cache := Cache[int, int]{Size: 4}
	cache.Put(-1, 7)
	for i := range 100 {
		cache.Put(i, i)
		if value, ok := cache.Get(-1); !ok || value != 7 {
			t.Fatalf("lost a value in use after %d others", i)
		}
	}
	if _, ok := cache.Get(90); ok {
		t.Error("kept more than twice its size")
	}
}
