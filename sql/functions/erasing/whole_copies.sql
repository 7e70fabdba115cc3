-- Those of these copies that hold nobody else's data, and so go whole. A digest does with the last of its events.
create or replace function signalbox.whole_copies(p_copies signalbox.descendant[]) returns setof signalbox.descendant
language sql stable as $$
    select d.*
    from unnest(p_copies) d
    left join lateral (select coalesce((select digest_id from signalbox.digest_members where effect_id = d.effect_id),
                                       (select effect_id from signalbox.digests where effect_id = d.effect_id)) as id offset 0) digest on true
    where case when digest.id is null then d.is_own else not exists (
        select from signalbox.parts_of_digest(digest.id) part
        where part.event_id not in (select event_id from unnest(p_copies) where is_own and event_id is not null)
          and (select erased is distinct from 'wholly' from signalbox.event_log where id = part.event_id)) end
$$;
