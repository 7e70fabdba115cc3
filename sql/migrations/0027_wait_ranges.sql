-- The field whose ranges the waits of a shape are found by.
alter table signalbox.filter_shapes add column range_path jsonb, drop constraint filter_shape_is_unique,
    add constraint filter_shape_is_unique unique nulls not distinct (event_name, paths, range_path);
alter type signalbox.event_probe add attribute range_key text;

-- What such a wait has in place of constraints: the bounds of each entry on that field, as range keys. `stem` is what the two
-- begin with, and so what every key between them begins with.
create table signalbox.wait_ranges (
    subscription_id bigint not null,
    probe           bigint not null,
    entry           integer not null,
    stem            text collate "C" not null,
    low             text collate "C",
    high            text collate "C",
    primary key (subscription_id, probe, entry)
);
create index ranges_by_stem on signalbox.wait_ranges (probe, stem, low, high);

drop function if exists signalbox.note_progress, signalbox.remove_channels_except;

-- Functions and views: 3f5f42c207d661dfc95a66e3a02120d0b0de45f9ff1743f7e4ac14083723ac40
