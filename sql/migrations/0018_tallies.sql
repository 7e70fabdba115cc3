-- Problems that leave no row to act on, and so are only counted: deliveries that a listener had to refuse, and events
-- with a field of the wrong type. An acknowledgement ends a round, and the next occurrence begins another.
create table signalbox.tallies (
    problem_id uuid not null,
    round      bigint not null,
    kind       text not null constraint tally_kind_is_known check (kind in ('refused', 'mistyped')),
    -- The source, or the event's name.
    subject    text not null,
    cause      text not null,
    count      bigint not null,
    first_at   timestamptz not null,
    last_at    timestamptz not null,
    -- The latest event, if there is one.
    sample     uuid,
    primary key (problem_id, round)
) with (fillfactor = 30);

-- Functions and views: 96483b2cc50e987370e9e49807e639ba70871c34ccb47d6de10a03e6a814bb94
