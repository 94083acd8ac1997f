package picture

import (
	"bytes"
	"strings"
	"testing"
)

func TestFeaturesShow(t *testing.T) {
	plain := mustDraw(t, Spec{Race: withFeatures(sixRacers(), 2)})
	if !strings.HasSuffix(plain.Alt, " Space 4: hairpin +1. Space 8: long straight −1.") {
		t.Error(plain.Alt)
	}
	for _, changed := range []Feature{{5, "hairpin", 1}, {4, "chicane", 1}, {4, "hairpin", 2}} {
		r := withFeatures(sixRacers(), 2)
		r.Features[0] = changed
		if bytes.Equal(mustDraw(t, Spec{Race: r}).Data, plain.Data) {
			t.Errorf("%v doesn't show", changed)
		}
	}
}

func TestAltTextHasRoomForEveryRacerAndFeature(t *testing.T) {
	got := mustDraw(t, Spec{Race: withFeatures(crowd(20, 100, 99), maxFeatures)}).Alt
	if strings.Count(got, "Space ") != maxFeatures || !strings.HasSuffix(got, "−1.") {
		t.Error(got)
	}
}

func TestFeaturesPastTheLimits(t *testing.T) {
	for what, r := range map[string]*Race{"off the Track": withFeatures(sixRacers(), 3), "too many": withFeatures(crowd(2, 100, 5), maxFeatures+1)} {
		if _, err := Draw(Spec{Race: r}.Encode(), nil); err == nil {
			t.Errorf("features were drawn that are %s", what)
		}
	}
}
