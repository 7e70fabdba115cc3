-- What the finished rounds of a loop have given, in their order.
create or replace function signalbox.results_of_rounds(p_execution_id uuid, p_step text) returns jsonb
language plpgsql stable as $$
begin
    if (select sum(octet_length(result::text)) from signalbox.round_results where execution_id = p_execution_id and step = p_step) > 8000000 then
        raise 'the results of the loop''s rounds are too large: the limit is 8 MB for all' using errcode = 'SB413';
    end if;
    return (select coalesce(jsonb_agg(result order by round), '[]') from signalbox.round_results where execution_id = p_execution_id and step = p_step);
end
$$;
