-- The latest attempts of the given effects, oldest first.
select a.*
from unnest(:effects::bigint[]) wanted
cross join lateral (
    select effect_id, started_at, finished_at, outcome, code, late, worker, reply, error, token,
           concat_ws(' ', version_id, body_version_id, (select min(until_token) from signalbox.former_contents
                                                       where effect_id = wanted and until_token >= token)) as made_from
    from signalbox.effect_attempts where effect_id = wanted order by token desc limit :each::integer) a
order by a.started_at
