-- Records the present place as the database's own, which ends any hold.
create or replace function signalbox.take_as_own() returns void
language sql volatile as $$
    update signalbox.lineage
    set run = signalbox.present_run(), storage = p.storage, server = p.server, beat_at = signalbox.now(),
        objection = null, held_since = null, awaited_workers = null, is_vouched_for = false
    from signalbox.present_place() p
$$;
