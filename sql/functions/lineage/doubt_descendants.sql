-- Work that was under way at a restore may have got further in the time that was lost, so its new effects are in doubt too.
create or replace function signalbox.doubt_descendants() returns trigger
language plpgsql volatile as $$
begin
    if (select true from signalbox.doubted_roots order by root_id limit 1) then
        perform signalbox.doubt_effects(array_agg(f.id))
        from new_rows f
        where f.status = 'pending' and (
            (select true from signalbox.doubted_roots
             where root_id = coalesce((select root_id from signalbox.heritage_of(f.execution_id)),
                                      (select root_id from signalbox.event_log where id = f.event_id)))
            or (select status = 'ambiguous' from signalbox.effect_ledger where id = f.digest_id))
        having count(*) > 0;
    end if;
    return null;
end
$$;

create or replace trigger doubt_descendants after insert on signalbox.effect_ledger
    referencing new table as new_rows execute function signalbox.doubt_descendants();
