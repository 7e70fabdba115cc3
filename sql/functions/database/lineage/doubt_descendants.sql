-- Work that was under way at a restore may have got further in the time that was lost, so of these new effects, those that
-- it has made are in doubt too.
create or replace function signalbox.doubt_descendants(p_ids bigint[]) returns void
language sql volatile as $$
    select signalbox.doubt_effects(array(
        select id from signalbox.effect_ledger f
        where id = any (p_ids)
          and (select true from signalbox.doubted_roots
               where root_id = coalesce((select root_id from signalbox.heritage_of(f.execution_id)),
                                        (select root_id from signalbox.event_log where id = f.event_id)))))
$$;
