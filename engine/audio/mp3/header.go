package mp3

// header is the first four bytes of a packet, which MP3 calls a frame. From the top bit:
//
//	11 set   2 version   2 layer   1 no checksum   4 bit rate   2 sample rate   1 padding   1 private   2 mode   6 others
//
// A checksum may follow, then the side information, then data. A packet's sound may begin in the data of earlier ones.
type header uint32

const (
	headerBytes = 4

	syncBits     header = 0x7ff << 21
	versionBits  header = 3 << 19
	layerBits    header = 3 << 17
	noChecksum   header = 1 << 16
	bitRateBits  header = 15 << 12
	rateBits     header = 3 << 10
	paddingBit   header = 1 << 9
	monoMode     header = 3 << 6
	emphasisBits header = 3

	mpeg1, mpeg2, mpeg25 header = 3 << 19, 2 << 19, 0
	layer3               header = 1 << 17
	highestBitRate       header = 14 << 12
	thirdRate            header = 2 << 10
)

var (
	mpeg1Rates    = [4]int{44100, 48000, 32000}
	mpeg1Kilobits = [16]int{1: 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [16]int{1: 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
)

func (h header) valid() bool {
	return h&syncBits == syncBits && h&layerBits == layer3 && h.rate() != 0 && h.kilobits() != 0
}

// matches reports whether two packets can be of one file.
func (h header) matches(other header) bool { return h.valid() && (h^other)&(versionBits|rateBits) == 0 }

func (h header) isMPEG1() bool { return h&versionBits == mpeg1 }

func (h header) channels() int {
	if h&monoMode == monoMode {
		return 1
	}
	return 2
}

func (h header) rate() int {
	switch rate := mpeg1Rates[h&rateBits>>10]; h & versionBits {
	case mpeg1:
		return rate
	case mpeg2:
		return rate / 2
	case mpeg25:
		return rate / 4
	default:
		return 0
	}
}

func (h header) kilobits() int {
	if h.isMPEG1() {
		return mpeg1Kilobits[h&bitRateBits>>12]
	}
	return mpeg2Kilobits[h&bitRateBits>>12]
}

// frames is the length of the packet's sound.
func (h header) frames() int {
	if h.isMPEG1() {
		return 1152
	}
	return 576
}

func (h header) packetBytes() int {
	return h.frames()/8*h.kilobits()*1000/h.rate() + int(h&paddingBit>>9)
}

func (h header) sideBytes() int {
	if h.isMPEG1() {
		return 2 + 15*h.channels()
	}
	return 1 + 8*h.channels()
}

// dataAt is where the packet's data begins.
func (h header) dataAt() int {
	if h&noChecksum == 0 {
		return headerBytes + 2 + h.sideBytes()
	}
	return headerBytes + h.sideBytes()
}
