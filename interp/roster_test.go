package interp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/lang"
)

const party = "input speed: 0..12 step 0.5 = 6; input can_fly = false; input size: small | very_big; pool p = speed; move walk { cost = 1 }"

func TestRostersAsPeopleSaveThem(t *testing.T) {
	rules := compile(t, party)
	const want = "[{Rat  [speed=3.5 can_fly=true size=small]} {Old Ogre  [can_fly=false size=very_big]}]"
	for _, text := range []string{
		"name,speed,can_fly,size\nRat,3.5,true,small\nOld Ogre,,false,very_big\n",
		"\ufeffName;SPEED;Can fly?;Size\r\nRat;3,5;TRUE;Small\r\n;;;\r\nOld Ogre;;FALSE;Very big",
		"My bestiary, part 1\n\n\tSpeed (squares)\tCan-fly\tSize\tHit points\nRat\t7/2\tyes\tsmall\t7\n\nOld Ogre\t\tno\tVERY_BIG\t59\n",
		"```\nSpeed,Hit points,Name,can_fly,size\n3.5,7,Rat,true,small\n,59,Old Ogre,false,very_big\n```\n",
		"sep=|\n|Who|speed|can_fly|size||\n|\"Rat\"| 3.5 |x|small\n|Who|speed|can_fly|size\n|Old Ogre||0|very big||\n",
	} {
		if got, _, err := rules.Roster(lang.Source{Name: "a.csv", Data: []byte(text)}); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestMistakesInRosters(t *testing.T) {
	rules := compile(t, party)
	for text, want := range map[string]string{
		"name,speed\nRat,13":                               `a.csv:2:5: speed of Rat cannot be "13": its values are`,
		"name,speed\nRat,3 ft":                             "a.csv:2:5: speed of Rat cannot be \"3 ft\": write a plain number",
		"name;speed\nRat;1,000":                            "thousands or decimals",
		"name,speed\nRat,3,5":                              "a.csv:2:7: this cell has no heading",
		"name,can_fly\nRat,maybe":                          "write true or false",
		"name,size\nRat,huge":                              "its values are small",
		"name,speed\nRat,1\nrat,2":                         "a.csv:3:1: \"rat\" is on line 2 too",
		"name,speed\nRat,1\n,2":                            "a.csv:3:1: this row has no name",
		"name,speed,Speed\nRat,1,2":                        "a.csv:1:12: two columns give speed",
		"speed,size\n1,small":                              "a.csv:1:1: a roster's first column holds names",
		"name,pace\nRat,1":                                 "no row has the headings",
		"name,speed\n":                                     "nobody under these headings",
		"name,speed\n\"Rat,1":                              "a.csv:2:1: this quote is never closed",
		"PK\x03\x04":                                       "save the sheet as CSV",
		"name,speed\n" + strings.Repeat("Rat,1\n", 10_001): "limit of 10000 rows",
	} {
		if _, _, err := rules.Roster(lang.Source{Name: "a.csv", Data: []byte(text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzRoster(f *testing.F) {
	f.Add("Title\n\nName;Speed;Size;x\nRat;3,5;small;\"a\"\"b\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		rules := compile(t, party)
		profiles, _, err := rules.Roster(lang.Source{Name: "a.csv", Data: []byte(text)})
		if _, placed := errors.AsType[lang.Diagnostics](err); err != nil && !placed {
			t.Fatalf("a poor error: %v", err)
		}
		for _, p := range profiles {
			if _, err := rules.Mover(p.Settings...); err != nil {
				t.Fatalf("%v: %v", p, err)
			}
		}
	})
}
