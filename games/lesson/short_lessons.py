"""Each short lesson is a few ideas, and a question on each. Tests put the answers to the engine."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.rules import CLASSIC, MAJLIS, Rules, house_rules


class Step(NamedTuple):
    idea: Promise
    cards: dict[Promise, str]  # by what they are
    question: Promise
    choices: str  # cards, calls or numbers
    answer: str
    why: Promise


class ShortLesson(NamedTuple):
    title: Promise
    about: Promise
    icon: str
    rules: Rules  # of the match in which to try it
    steps: tuple[Step, ...]


HELD, FACE_UP, TRICK = _("Your cards"), _("The face-up card"), _("This trick")
OURS, THEIRS, THROWN = _("Your project"), _("Their project"), _("Your partner threw")
YOUR_CALL = _("You speak first. What do you say?")

LESSONS = {
    "buying": ShortLesson(_("What to buy"), _("Hokm, Sun or pass, on five cards"), "hint", CLASSIC, (
        Step(
            _("Hokm needs real trumps: the Jack or the Nine with at least one more. Count the face-up card, since the buyer gets it."),
            {HELD: "JH 9H 8S 7D QC", FACE_UP: "KH"}, YOUR_CALL, "pass hokm sun", "hokm",
            _("You hold the two best trumps, and the King makes three. With no Ace, Sun would be hopeless."),
        ),
        Step(
            _("Sun has no trumps, so it lives on Aces, and on Tens that have their Ace. It pays 26 points to Hokm's 16."),
            {HELD: "AS TS AD 8D 7C", FACE_UP: "AH"}, YOUR_CALL, "pass hokm sun", "sun",
            _("Three Aces and a Ten are four sure tricks, and you have three more cards to come."),
        ),
        Step(
            _("A buy that fails gives the other team the whole hand. Pictures look rich, but they win few tricks."),
            {HELD: "KS QD JC KC 8H", FACE_UP: "7H"}, YOUR_CALL, "pass hokm sun", "pass",
            _("You have no Ace and no high trump. Pass, and let someone else take the risk."),
        ),
    )),
    "projects": ShortLesson(_("Projects and scoring"), _("Sira, fifty, a hundred, and the sum"), "sheet", CLASSIC, (
        Step(
            _("Three in a row in one suit are a Sira, four are a fifty, and five are a hundred. For a run, the order is A K Q J 10 9 8 7."),
            {HELD: "AS 8S QH JH TH 9H KC 7D"}, _("Which project do you hold?"), "sira 50 100", "50",
            _("The Queen, Jack, Ten and Nine of hearts are four in a row. In a run, the Ten comes after the Jack."),
        ),
        Step(
            _("Only the team with the single best project counts its projects. In Hokm a Sira is worth 2 game points, and a fifty 5."),
            {OURS: "AS KS QS", THEIRS: "TD 9D 8D 7D"}, _("In Hokm, how many game points does your Sira bring?"), "0 2 4", "0",
            _("Their fifty beats any Sira, however low its cards, so yours counts for nothing."),
        ),
        Step(
            _("Card points become game points: divided by 10 in Hokm, and by 5 in Sun. Buyers who end behind, projects and all, get nothing."),
            {}, _("You buy Hokm and take 70 card points of the 162. What does the other team score?"), "9 16 26", "16",
            _("Your buy failed, so they take the whole hand: 16 in Hokm. In Sun it would be 26."),
        ),
    )),
    "doubling": ShortLesson(_("Doubling and Ashkal"), _("The calls of the full game"), "scale", MAJLIS, (
        Step(
            _("A defender may double a Hokm. The team that wins the hand then takes all of it twice, so double only when the best trumps are yours."),
            {HELD: "JS 9S AS AH AD", FACE_UP: "8S"}, _("An opponent has bought Hokm in spades. What do you say?"), "pass double", "double",
            _("You hold the three best trumps and two Aces. The buyer can hardly win."),
        ),
        Step(
            _("The buyer may answer a Double with Triple, the doubler with Four, and the buyer with Gahwa, which stakes the match. In a locked hand, nobody leads a trump while they hold another suit."),
            {}, _("They double your Hokm, and you win it by 90 card points to 72. What do you score?"), "9 18 32", "32",
            _("A doubled hand is not shared. Its winners take all 16, twice."),
        ),
        Step(
            _("Ashkal is a Sun in which your partner gets the face-up card, and you draw one more. Only the last two to speak may call it."),
            {HELD: "AS TS AD TD AC", FACE_UP: "7H"}, _("You speak last, and the others have passed. What do you say?"), "pass hokm ashkal", "ashkal",
            _("Your hand is made for Sun, and that Seven is no use to you. Ashkal buys the Sun without it."),
        ),
    )),
    "signals": ShortLesson(_("Signalling to a partner"), _("What your discards say"), "chat", MAJLIS, (
        Step(
            _("When you cannot follow and the trick is your partner's, your discard speaks. This is tahreeb: one card of a suit says “not this one”."),
            {TRICK: "AS 7S", HELD: "AH TH 9H 8D"}, _("It is Sun, and your partner led the Ace. You want hearts next. What do you throw?"), "9H 8D", "8D",
            _("The diamond tells your partner to leave diamonds alone. One small heart would warn them off your best suit."),
        ),
        Step(
            _("Two discards in one suit say more. Low and then high means “lead it”. High and then low means “do not”."),
            {THROWN: "7C JC", HELD: "9H 8D 9C"}, _("Your partner threw the Seven and then the Jack on your tricks. What do you lead?"), "9H 8D 9C", "9C",
            _("Low and then high asks for clubs, so your partner holds the best of them."),
        ),
        Step(
            _("An Ace thrown on your partner's trick is a barqiya: “I hold the rest of this suit.” On an opponent's trick, any discard shows strength in its suit, which is tanfeer."),
            {TRICK: "AS 7S", HELD: "AD TD KD 8C"}, _("It is Sun, and your partner led the Ace. How do you ask for diamonds at once?"), "AD KD 8C", "AD",
            _("The Ace adds 11 points to your partner's trick, and your Ten and King still win. Never throw it without them."),
        ),
    )),
    "free-play": ShortLesson(_("Free play"), _("Fouls, Qayd and Sawa"), "watch", house_rules("majlis", free_play=True), (
        Step(
            _("In free play the table lets any card through, so the rules are yours to keep. Follow suit if you can. In Hokm, cut an opponent's trick if you cannot."),
            {TRICK: "AD", HELD: "8H KS 7C"}, _("Hearts are trumps, and an opponent has led. Which card is no foul?"), "8H KS 7C", "8H",
            _("You have no diamond, so you must cut. Either of the others could cost you the hand."),
        ),
        Step(
            _("When an opponent fouls, tap Qayd and name the card. If you are right, the whole hand is yours. If you are wrong, it is theirs."),
            {_("Spades were led, and they played"): "7D", _("Later they played"): "KS"}, _("Which card was the foul?"), "7D KS", "7D",
            _("They held the King of spades when they threw the diamond. The King is only the proof."),
        ),
        Step(
            _("Tap Declare before your first card, or your projects do not count. On lead you may claim the rest with Sawa, which is false if any play could stop you."),
            {HELD: "AC TC", _("Still in other hands"): "KC 8C 7H 9D QD JS"}, _("Hearts are trumps, and you lead. Do you claim, or play on?"), "sawa AC", "AC",
            _("The Seven of trumps is still out and could cut you, so a Sawa might be false. Play on."),
        ),
    )),
}  # fmt: skip
