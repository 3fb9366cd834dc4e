package dev.roomyx.run.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.cli.CommandLine;
import dev.roomyx.debate.RunFixture;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.Documents;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.workspace.CommandEnvironment;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What people hand to {@code ask}: pipes, globs, documents and images. */
@Timeout(90)
class HandedOverTest extends RunFixture {
    private static final String ASK = "ask --quick --agent openai:fake ";
    private static final byte[] PNG = Base64.getDecoder()
            .decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==");

    private String sent() {
        return model.requests.get(0).all();
    }

    private void writePdf(String name, String... pages) throws IOException {
        Documents.writePdf(box.write(name, ""), pages);
    }

    private void writeZip(String name, Map<String, String> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(box.dir.resolve(name)))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
    }

    @Test
    void pipedTextIsContextAndADashReadsTheQuestion() {
        assertThat(box.pipe("NullPointerException at Pay.java:3\n", ASK + "Why?")
                        .err())
                .contains("on stdin as context");
        assertThat(sent()).contains("NullPointerException at Pay.java:3");

        assertThat(box.pipe("\uFEFFWhich queue?\r\n", ASK + "--json -").json().string("question"))
                .isEqualTo("Which queue?");
        box.pipe(" \n", ASK + "-").refused("Give a question");
        box.pipe("x", ASK + "- --context -").refused("not both");
    }

    @Test
    void aPipeThatStaysOpenAndSilentIsNotWaitedFor() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (PipedOutputStream silent = new PipedOutputStream()) {
            PrintStream both = new PrintStream(out, true, UTF_8);
            CommandEnvironment environment = new CommandEnvironment(
                    box.dir, box.home, box.environment, box.clock, new PipedInputStream(silent), both, both, false);

            assertThat(new CommandLine(environment).run(Sandbox.words(ASK + "Why?")))
                    .isZero();
        }
        assertThat(out.toString(UTF_8)).contains("stdin is open and has been silent", "the-merged-text");
    }

    @Test
    void aGlobTakesWhatMatchesAtAnyDepthAndNoSecrets() throws IOException {
        for (String name : List.of("src/A.java", "src/deep/B.java", "src/deep/notes.txt", "src/.env", "odd[1].txt")) {
            box.write(name, "text-of-" + name);
        }

        box.run(ASK + "Why? --context src/**/*.java --context odd[1].txt").ok();
        assertThat(sent())
                .contains("text-of-src/A.java", "text-of-src/deep/B.java", "text-of-odd[1].txt")
                .doesNotContain("notes.txt");

        model.requests.clear();
        assertThat(box.run(ASK + "Why? --context src/*").err()).contains("may hold secrets): src/.env");
        assertThat(sent()).contains("text-of-src/A.java").doesNotContain("B.java", ".env");
        box.run(ASK + "Why? --context src/*.py").refused("The glob src/*.py has no file");
        box.run(ASK + "Why? --context src/[a").refused("neither a file nor a glob");
    }

    @Test
    void aPdfGivesItsTextAndNamesThePagesThatHaveNone() throws IOException {
        writePdf("docs/terms.pdf", "Notice is 30 days.", "");
        writePdf("docs/scan.pdf", "");

        assertThat(box.run(ASK + "Why? --context docs").err())
                .contains("page 2 of docs/terms.pdf", "such as a scan", "docs/scan.pdf");
        assertThat(sent()).contains("Notice is 30 days.");
        box.run(ASK + "Why? --context docs/scan.pdf").refused("a PDF without text");
        box.write("broken.pdf", "%PDF-1.7 and no more");
        box.run(ASK + "Why? --context broken.pdf").refused("a damaged PDF");
    }

    @Test
    void aWordDocumentGivesItsTablesAndNotesAndNotWhatWasDeleted() throws IOException {
        String part = "<w:x xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'>%s</w:x>";
        writeZip(
                "a.docx",
                Map.of(
                        "word/document.xml",
                                part.formatted(
                                        "<w:p><w:t>Срок </w:t><w:del><w:delText>60</w:delText></w:del><w:moveFrom><w:t>90</w:t></w:moveFrom><w:ins><w:t>30</w:t></w:ins></w:p>"
                                                + "<w:tr><w:tc><w:p><w:t>Fee</w:t></w:p></w:tc><w:tc><w:p><w:t>5</w:t></w:p></w:tc></w:tr>"),
                        "word/footnotes.xml", part.formatted("<w:p><w:t>Without tax.</w:t></w:p>")));

        box.run(ASK + "Why? --context a.docx").ok();

        assertThat(sent()).contains("Срок 30\\nFee\\t5\\t\\n\\n[footnotes]\\nWithout tax.");
    }

    @Test
    void aWordDocumentKeepsTheNumbersOfItsClausesAndMarksItsPictures() throws IOException {
        String part = "<w:x xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'>%s</w:x>";
        String clause = "<w:p><w:pPr><w:pStyle w:val='Clause'/></w:pPr><w:t>%s</w:t></w:p>";
        String item =
                "<w:p><w:pPr><w:pStyle w:val='Clause'/><w:numPr><w:ilvl w:val='1'/></w:numPr></w:pPr><w:t>%s</w:t></w:p>";
        String level = "<w:lvl w:ilvl='%d'><w:start w:val='1'/><w:numFmt w:val='%s'/><w:lvlText w:val='%s'/></w:lvl>";
        writeZip(
                "a.docx",
                Map.of(
                        "word/document.xml",
                                part.formatted(clause.formatted("Rent") + item.formatted("Day") + item.formatted("Sum")
                                        + clause.formatted("Pets") + item.formatted("Cats") + "<w:p><w:blip/></w:p>"),
                        "word/styles.xml", part.formatted("<w:style w:styleId='Clause'><w:numId w:val='7'/></w:style>"),
                        "word/numbering.xml",
                                part.formatted(
                                        "<w:abstractNum w:abstractNumId='3'>" + level.formatted(0, "decimal", "%1.")
                                                + level.formatted(1, "lowerRoman", "%1(%2)")
                                                + "</w:abstractNum><w:num w:numId='7'><w:abstractNumId w:val='3'/></w:num>")));

        box.run(ASK + "Why? --context a.docx").ok();

        assertThat(sent()).contains("1. Rent\\n1(i) Day\\n1(ii) Sum\\n2. Pets\\n2(i) Cats\\n[a picture");
    }

    @Test
    void aPdfKeepsItsFieldsAndColumnsAndAStampMakesNoTextOfAScan() throws IOException {
        writePdf("form.pdf", "Item");
        writePdf("scan.pdf", "Scanned with a phone");
        try (PDDocument form = Loader.loadPDF(Files.readAllBytes(box.dir.resolve("form.pdf")));
                PDDocument scan = Loader.loadPDF(Files.readAllBytes(box.dir.resolve("scan.pdf")))) {
            PDAnnotationWidget field = new PDAnnotationWidget();
            field.getCOSObject().setString(COSName.T, "Salary");
            field.getCOSObject().setString(COSName.V, "98765");
            form.getPage(0).setAnnotations(List.of(field));
            try (PDPageContentStream cell =
                    new PDPageContentStream(form, form.getPage(0), PDPageContentStream.AppendMode.APPEND, false)) {
                cell.beginText();
                cell.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                cell.newLineAtOffset(200, 0);
                cell.showText("1200");
                cell.endText();
            }
            form.save(box.dir.resolve("form.pdf").toFile());
            scan.getPage(0)
                    .getResources()
                    .add(LosslessFactory.createFromImage(
                            scan, new BufferedImage(800, 1100, BufferedImage.TYPE_BYTE_GRAY)));
            scan.save(box.dir.resolve("scan.pdf").toFile());
        }

        box.run(ASK + "Why? --context form.pdf").ok();

        assertThat(sent()).contains("Item" + " ".repeat(36) + "1200", "[field Salary] 98765");
        box.run(ASK + "Why? --context scan.pdf").refused("such as a scan");
    }

    @Test
    void anyOtherBinaryIsToldForWhatItIs() throws IOException {
        writeZip("a.xlsx", Map.of("xl/workbook.xml", "<x/>"));
        box.write("a.out", "\u007fELF\0\0");

        box.run(ASK + "Why? --context a.xlsx").refused("a.xlsx is a ZIP archive, as a spreadsheet");
        box.run(ASK + "Why? --context a.out").refused("a compiled program");
        box.pipe("abc\0\0\0\0", ASK + "Why?").refused("stdin is a binary file");
        assertThat(model.requests).isEmpty();
    }

    @Test
    void anImageGoesToTheSeatsThatCanSeeItAndTheOthersAreNamed() throws IOException {
        Files.write(box.dir.resolve("shot.png"), PNG);
        model.script = request ->
                request.body().string("model").equals("plain") && request.all().contains("image_url")
                        ? new FakeModel.Fail(400, "image_url is only supported by certain models.")
                        : Debater.of(request).scoring(90);

        assertThat(box.run(ASK + "Why? --context shot.png --seat sceptic=openai:plain")
                        .ok())
                .contains("Sceptic could not see the images");

        model.requests.clear();
        box.run("ask --continue --to builder And?").ok();
        assertThat(sent())
                .contains("data:image/png;base64," + Base64.getEncoder().encodeToString(PNG));
    }
}
