-- Whether this is still the database that did the sending, or one that has gone back in time.
create table signalbox.lineage (
    only_row        boolean primary key default true constraint lineage_has_one_row check (only_row),
    -- The same in every copy.
    installation    uuid not null default gen_random_uuid(),
    -- New with each adoption. Within one era, beat only grows, unless commits are lost.
    era             uuid not null default gen_random_uuid(),
    beat            bigint not null default 0,
    beat_at         timestamptz,
    -- Where it was last known to be itself: see present_run and present_place. Null until something is defined.
    run             text,
    storage         text,
    server          text,
    was_synchronous boolean not null default false,
    -- Why a worker knows that it lacks commits.
    objection       text,
    -- After a failover: since when it is held, the workers that have yet to say that nothing is lost, and whether one has.
    held_since      timestamptz,
    awaited_workers text[],
    is_vouched_for  boolean not null default false,
    -- Of the last restore: what was done from this time on is unknown.
    lost_from       timestamptz
) with (fillfactor = 20);
insert into signalbox.lineage default values;

-- Events and invoked executions whose work was under way at a restore. What follows from them may have been sent.
create table signalbox.doubted_roots (
    root_id uuid primary key
);
