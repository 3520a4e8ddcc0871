#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/trace/inquiries/breakpoints.h"
#include "core/types/source.h"

/// Lessons, as docs/lessons.md describes them.
namespace planstep::lessons {

/// Where a link leads. Like a breakpoint it names no step or node by number, so it survives a change of the query.
struct Target {
    enum class Kind : std::uint8_t {
        Start,
        Final,
        Step,
        Alternatives,
        Run,
        WhyNot,
        Verify,
        WhatIf,
        Advice,
        RowByRow,
        Steps,
        Lesson,
        Web,
    };

    Kind kind = Kind::Start;
    /// As much of it as the address gives.
    trace::Breakpoint step;
    /// A part of the title of the node to select; empty for none.
    std::string node;
    /// Of another lesson or a web page.
    std::string address;

    bool concernsQuery() const { return kind != Kind::Lesson && kind != Kind::Web; }
};

struct Link {
    Target target;
    /// A position in `Lesson::queries`: the nearest above. -1 if the target concerns none.
    int query = -1;
    SourceSpan span;
};

/// A question. It holds no answer: that comes from the query, when the student has chosen.
struct Prediction {
    enum class Kind : std::uint8_t { NextRule, Fires, Join, Rows, Estimate, WrongStep, Exercise };

    Kind kind = Kind::NextRule;
    /// As much of it as the address gives.
    trace::Breakpoint step;
    /// A part of a node's title; empty for the root.
    std::string node;
    /// Whether rows are compared with those of the lesson's query before this one.
    bool isAgainstPrevious = false;
    /// Markdown.
    std::string question;
    /// The rules or rows that the lesson lists.
    std::vector<std::string> candidates;
    int query = 0;
    SourceSpan span;
};

struct Block {
    enum class Kind : std::uint8_t { Prose, Query, Prediction };

    Kind kind = Kind::Prose;
    /// Of prose. Here and in a question, a link's address starts with `link:` and its position in `Lesson::links`.
    std::string markdown;
    /// A position in `Lesson::queries` or `Lesson::predictions`.
    int index = 0;
};

struct Page {
    std::string heading;
    std::vector<Block> blocks;
};

/// Something that declares tables for all of the lesson's queries.
struct Data {
    /// A script or a data file; empty when `span` is itself the SQL.
    std::filesystem::path file;
    SourceSpan span;
};

/// A rule in Lua for the student to edit. It is on for the queries below it, up to the next rule.
struct LessonRule {
    /// Named like a file.
    SourcePtr source;
    /// A position in `Lesson::queries`.
    int firstQuery = 0;
};

struct Lesson {
    SourcePtr source;
    std::string title;
    /// The first has the title as its heading.
    std::vector<Page> pages;
    std::vector<Data> data;
    /// Never empty.
    std::vector<SourceSpan> queries;
    std::vector<Link> links;
    std::vector<Prediction> predictions;
    std::vector<LessonRule> rules;
    /// For some of the queries: how each line of the final plan must begin, once an exercise is solved.
    std::map<int, SourceSpan> plansToReach;

    /// Null if it has none.
    SourcePtr ruleOf(int query) const;
};

/// `samples` is the folder of the sample data. Reads no file. Throws `Error`, with the place of the mistake.
Lesson parseLesson(const SourcePtr& source, const std::filesystem::path& samples);

}  // namespace planstep::lessons
